import fs from 'node:fs';
import path from 'node:path';
import { codeOf } from '@cli-router/core';
import { storing } from './replace-file.js';

const UNSAFE = process.platform === 'win32' ? /^\.|[\p{Cc}/\\%:*?"<>|]/gu : /^\.|[\p{Cc}/\\%]/gu;
const MOST_NAME_BYTES = 90;

/** One run's folder. No name can lead out of it, and no artifact in it is overwritten. */
export class RunFolder {
  readonly dir: string;
  readonly id: string;
  /** In lower case, since some file systems ignore case. */
  readonly #taken: Set<string>;

  constructor(dir: string) {
    this.dir = dir;
    this.id = path.basename(dir);
    this.#taken = new Set(fs.readdirSync(dir).map((name) => name.toLowerCase()));
  }

  /** Makes a folder named for the local time, private to the user. */
  static create(root: string, now: Date): RunFolder {
    const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
    const stamp = local.toISOString().slice(0, 19).replaceAll(':', '-');
    return storing(root, () => {
      fs.mkdirSync(root, { recursive: true });
      for (let n = 0; ; n++) {
        const dir = path.join(root, n === 0 ? stamp : `${stamp}-${n}`);
        try {
          fs.mkdirSync(dir, 0o700);
        } catch (error) {
          if (codeOf(error) === 'EEXIST') continue;
          throw error;
        }
        return new RunFolder(dir);
      }
    });
  }

  path(...names: string[]): string {
    return path.join(this.dir, ...names);
  }

  /** Reserves a prefix, made of `parts` and if need be a number, that is free with every suffix. */
  reserve(parts: readonly string[], suffixes: readonly string[]): string {
    return this.#reserve(parts.map(safeName).join('.'), suffixes);
  }

  /** Reserves one file name. */
  name(parts: readonly string[], suffix: string): string {
    return this.reserve(parts, [suffix]) + suffix;
  }

  /** Reserves a file name with the same prefix as an attempt's `stdout` artifact. */
  nameBeside(stdout: string, suffix: string): string {
    return this.#reserve(path.parse(stdout).name, [suffix]) + suffix;
  }

  write(name: string, content: string): void {
    storing(this.path(name), () => fs.writeFileSync(this.path(name), content, { flag: 'wx' }));
  }

  copy(from: string, name: string): void {
    const { COPYFILE_EXCL, COPYFILE_FICLONE } = fs.constants;
    storing(this.path(name), () => {
      fs.copyFileSync(this.path(from), this.path(name), COPYFILE_EXCL | COPYFILE_FICLONE);
    });
  }

  /** Waits until an artifact would survive a power cut. */
  flush(name: string): void {
    storing(this.path(name), () => fs.appendFileSync(this.path(name), '', { flush: true }));
  }

  remove(): void {
    fs.rmSync(this.dir, { recursive: true, force: true });
  }

  #reserve(base: string, suffixes: readonly string[]): string {
    for (let n = 1; ; n++) {
      const prefix = n === 1 ? base : `${base}.${n}`;
      const names = suffixes.map((suffix) => (prefix + suffix).toLowerCase());
      if (names.some((name) => this.#taken.has(name))) continue;
      for (const name of names) this.#taken.add(name);
      return prefix;
    }
  }
}

/** A stage id or tool name as part of a file name. */
export function safeName(name: string): string {
  const escaped = name.replace(UNSAFE, (unsafe) => `%${unsafe.charCodeAt(0).toString(16)}`);
  const { read } = new TextEncoder().encodeInto(escaped, new Uint8Array(MOST_NAME_BYTES));
  return escaped.slice(0, read);
}
