import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync, rmSync } from 'node:fs';
import path from 'node:path';
import { SYSTEM_PATH } from '../platform.js';
import type { Environment } from '../types.js';

/** Linux's flag for a descriptor that holds on to a file without opening it. */
const O_PATH = 0o10000000;
/** Enough for the three calls of git that may run side by side. */
const MADE_AT_ONCE = 6;

export interface Fifo {
  readonly reader: number;
  readonly writer: number;
  /** Says that both ends are closed. One that somebody may still write to is not used again. */
  readonly release: (reachedEnd: boolean) => void;
}

/**
 * Real pipes. Node gives a child sockets, which Linux cannot open by name, and so a script's
 * `echo > /dev/stderr` would fail. Making one takes a process, so they are used again and again.
 */
export class FifoPool {
  readonly #idle: number[] = [];
  readonly #users = new Set<string>();

  /** Keeps the pipes open until the function that it returns has been called for every user. */
  join(id: string): () => void {
    this.#users.add(id);
    return () => {
      this.#users.delete(id);
      if (this.#users.size === 0) for (const handle of this.#idle.splice(0)) closeSync(handle);
    };
  }

  /** `undefined` on systems that can open a socket by name, and if `mkfifo` fails. */
  takeTwo(env: Environment): readonly [Fifo, Fifo] | undefined {
    if (process.platform !== 'linux') return undefined;
    try {
      if (this.#idle.length < 2) this.#makeSome(env.TMPDIR ?? '/tmp');
      const [first, second] = this.#idle.splice(0, 2).map((handle) => this.#open(handle));
      return first && second && [first, second];
    } catch {
      return undefined;
    }
  }

  #makeSome(folder: string): void {
    const [id] = this.#users;
    const files = Array.from({ length: MADE_AT_ONCE }, (_, n) =>
      path.resolve(folder, `cli-router-${id ?? process.pid}-${n}`),
    );
    const options = { env: { PATH: SYSTEM_PATH }, stdio: 'ignore' } as const;
    try {
      if (spawnSync('mkfifo', ['-m', '600', ...files], options).status !== 0) return;
      for (const file of files) this.#idle.push(openSync(file, O_PATH));
    } finally {
      for (const file of files) rmSync(file, { force: true });
    }
  }

  #open(handle: number): Fifo {
    const name = `/proc/self/fd/${handle}`;
    return {
      reader: openSync(name, constants.O_RDONLY | constants.O_NONBLOCK),
      writer: openSync(name, constants.O_WRONLY),
      release: (reachedEnd) => {
        if (reachedEnd) this.#idle.push(handle);
        else closeSync(handle);
      },
    };
  }
}
