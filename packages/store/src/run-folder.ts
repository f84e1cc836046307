import fs from 'node:fs';
import path from 'node:path';
import { codeOf, RouterError, storing } from '@cli-router/core/internal';
import { copyOpenFile, isDeleted, withOpenFile, type ByteFilter } from './open-file.js';

/** How much of what was written stays in memory, in case the folder is deleted. */
const MOST_KEPT_BYTES = 32 * 1024 * 1024;

const RUN_ID = /^(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-(\d\d)(?:-\d+)?$/;

/** The time in a run's id; `undefined` for a folder that the router did not name. */
export function startOfRun(id: string): number | undefined {
  return RUN_ID.test(id) ? Date.parse(id.replace(RUN_ID, '$1T$2:$3:$4')) : undefined;
}

/** One run's folder. No name can lead out of it, and no artifact in it is overwritten. */
export class RunFolder {
  readonly dir: string;
  readonly id: string;
  #names: ArtifactNames;
  readonly #kept = new Map<string, string | Buffer>();
  #keptBytes = 0;
  /** The topmost of the parent folders that were made for it. */
  #madeParent: string | undefined;

  constructor(dir: string) {
    this.dir = dir;
    this.id = path.basename(dir);
    this.#names = new ArtifactNames(fs.readdirSync(dir));
  }

  /** Makes a folder named for the local time, private to the user. */
  static create(root: string, now: Date): RunFolder {
    const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
    const stamp = local.toISOString().slice(0, 19).replaceAll(':', '-');
    return storing(root, () => {
      for (let n = 0; ; n++) {
        const madeParent = fs.mkdirSync(root, { recursive: true });
        const dir = path.join(root, n === 0 ? stamp : `${stamp}-${n}`);
        try {
          fs.mkdirSync(dir, 0o700);
        } catch (error) {
          // Another run has taken the name, or was refused and has removed the empty parent.
          if (codeOf(error) === 'EEXIST' || codeOf(error) === 'ENOENT') continue;
          throw error;
        }
        const folder = new RunFolder(dir);
        folder.#madeParent = madeParent;
        return folder;
      }
    });
  }

  /** Takes note of the files that another process has added since. */
  rescan(): void {
    this.#names = new ArtifactNames(fs.readdirSync(this.dir));
  }

  /** @throws {RouterError} if the names lead out of the folder. */
  path(...names: string[]): string {
    const file = path.join(this.dir, ...names);
    if (`${file}${path.sep}`.startsWith(path.join(this.dir, path.sep))) return file;
    throw new RouterError('usage', `'${names.join('/')}' is outside the run folder ${this.dir}.`);
  }

  /** Reserves a prefix, made of `parts` and if need be a number, that is free with every suffix. */
  reserve(parts: readonly string[], suffixes: readonly string[]): string {
    return this.#names.reserve(parts.map(safeName).join('.'), suffixes);
  }

  /** Reserves one file name. */
  name(parts: readonly string[], suffix: string): string {
    return this.reserve(parts, [suffix]) + suffix;
  }

  /** Reserves a file name with the same prefix as an attempt's `stdout` artifact. */
  nameBeside(stdout: string, suffix: string): string {
    return this.#names.reserve(path.parse(stdout).name, [suffix]) + suffix;
  }

  write(name: string, content: string): void {
    this.#create(name, (file) => fs.writeFileSync(file, content, { flag: 'wx' }));
    if (this.#hasRoomFor(content.length)) this.#kept.set(name, content);
  }

  copy(from: string, name: string, filter?: ByteFilter): void {
    this.#create(name, (file) =>
      withOpenFile(this.path(from), 'r', (source) => {
        fs.writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
        copyOpenFile(source, file, filter);
      }),
    );
    this.keep(name);
  }

  /** Makes empty artifacts for a process to fill. They outlive a folder that it deletes. */
  async fill<Result>(names: readonly string[], work: () => Promise<Result>): Promise<Result> {
    const held = new Map<string, number>();
    try {
      for (const name of names) {
        const descriptor = this.#create(name, (file) => fs.openSync(file, 'wx+'));
        held.set(this.path(name), descriptor);
      }
      const result = await work();
      const lost = [...held].filter(([, descriptor]) => isDeleted(fs.fstatSync(descriptor)));
      // The folder itself outlives a deletion during which we wrote in it.
      if (lost.length > 0) this.#writeMissing();
      for (const [file, descriptor] of lost) storing(file, () => copyOpenFile(descriptor, file));
      return result;
    } finally {
      for (const descriptor of held.values()) fs.closeSync(descriptor);
    }
  }

  /** Has `restore` bring back a file that was not written through this object. */
  keep(name: string): void {
    const size = fs.statSync(this.path(name), { throwIfNoEntry: false })?.size;
    if (size !== undefined && this.#hasRoomFor(size))
      this.#kept.set(name, size === 0 ? '' : fs.readFileSync(this.path(name)));
  }

  /** Makes the folder again, with what was kept of it, after the likes of `git clean -fdx`. */
  restore(): void {
    if (!fs.existsSync(this.dir)) this.#writeMissing();
  }

  /** Waits until an artifact would survive a power cut. */
  flush(name: string): void {
    storing(this.path(name), () => fs.appendFileSync(this.path(name), '', { flush: true }));
  }

  /** Removes the folder, and the parents that were made for it unless they hold something else. */
  remove(): void {
    fs.rmSync(this.dir, { recursive: true, force: true });
    const top = this.#madeParent;
    try {
      for (let dir = path.dirname(this.dir); top && dir.startsWith(top); dir = path.dirname(dir))
        fs.rmdirSync(dir);
    } catch {
      // Another run has a folder there by now.
    }
  }

  #create<Result>(name: string, create: (file: string) => Result): Result {
    const file = this.path(name);
    this.restore();
    return storing(file, () => create(file));
  }

  #writeMissing(): void {
    storing(this.dir, () => {
      fs.mkdirSync(path.dirname(this.dir), { recursive: true });
      fs.mkdirSync(this.dir, { recursive: true, mode: 0o700 });
      for (const [name, content] of this.#kept)
        if (!fs.existsSync(this.path(name))) fs.writeFileSync(this.path(name), content);
    });
  }

  #hasRoomFor(bytes: number): boolean {
    if (this.#keptBytes + bytes > MOST_KEPT_BYTES) return false;
    this.#keptBytes += bytes;
    return true;
  }
}

const UNSAFE = process.platform === 'win32' ? /^\.|[\p{Cc}/\\%:*?"<>|]/gu : /^\.|[\p{Cc}/\\%]/gu;
const MOST_NAME_BYTES = 90;

/** Hands out file names that are not yet taken. */
class ArtifactNames {
  /** In lower case, since some file systems ignore case. */
  readonly #taken: Set<string>;

  constructor(taken: readonly string[]) {
    this.#taken = new Set(taken.map((name) => name.toLowerCase()));
  }

  /** `base`, with a number if need be, such that it is free with every suffix. */
  reserve(base: string, suffixes: readonly string[]): string {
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
