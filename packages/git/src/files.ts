import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf, storing } from '@cli-router/core/internal';

export const OBJECT_ID = /^[\da-f]{40,64}$/;

const ESCAPE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

/** What is at a path, without following a link there. */
export function statOf(...parts: string[]): fs.Stats | undefined {
  try {
    return fs.lstatSync(diskPath(...parts), { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function namesIn(...parts: string[]): string[] {
  return fs.readdirSync(diskPath(...parts), 'buffer').map(decodeName);
}

/** The files at or under a path, each from `top`. */
export function filesUnder(top: string, name: string): string[] {
  const stats = statOf(top, name);
  if (!stats?.isDirectory()) return stats ? [name] : [];
  return namesIn(top, name).flatMap((child) => filesUnder(top, path.posix.join(name, child)));
}

/** The folders on the way to a file, the outermost first. Each ends in a slash. */
export function foldersOf(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
}

/** What is at a path now: the thing itself, or something on the way to it that is not a folder. */
export function occupant(top: string, file: string): string | undefined {
  let reached = '';
  for (const part of file.split('/')) {
    reached = path.posix.join(reached, part);
    const stats = statOf(top, reached);
    if (!stats) return undefined;
    if (!stats.isDirectory()) break;
  }
  return reached;
}

/** Gives the owner every right to a folder and those in it, as moving or deleting them needs. */
export function unprotect(dir: string): void {
  const stats = statOf(dir);
  if (!stats?.isDirectory()) return;
  if ((stats.mode & 0o700) !== 0o700) fs.chmodSync(diskPath(dir), stats.mode | 0o700);
  for (const entry of fs.readdirSync(diskPath(dir), { encoding: 'buffer', withFileTypes: true })) {
    if (entry.isDirectory()) unprotect(path.join(dir, decodeName(Buffer.from(entry.name))));
  }
}

/** Deletes a folder, write-protected or not. */
export function removeFolder(dir: string): void {
  const remove = (): void => fs.rmSync(diskPath(dir), { recursive: true, force: true });
  storing(dir, () => {
    try {
      remove();
    } catch {
      unprotect(dir);
      remove();
    }
  });
}

/** Moves a file or folder, to another disk if need be. The original goes only once the copy is whole. */
export function move(from: string, to: string): void {
  fs.mkdirSync(diskPath(path.dirname(to)), { recursive: true });
  try {
    fs.renameSync(diskPath(from), diskPath(to));
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error;
    const source = diskPath(from);
    const target = diskPath(to);
    const stats = statOf(from);
    if (stats?.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source, 'buffer'), target);
    if (stats?.isFile()) fs.copyFileSync(source, target);
    if (stats?.isDirectory()) {
      fs.mkdirSync(target, { recursive: true });
      for (const name of namesIn(from)) move(path.join(from, name), path.join(to, name));
    }
    fs.rmSync(source, { recursive: true });
  }
}

/** Removes the folders that these files left empty, but never the one that the process stands in. */
export function removeEmptyFolders(top: string, files: readonly string[]): void {
  const here = fs.statSync('.').ino;
  for (let dir of new Set(files.map((file) => path.posix.dirname(file)))) {
    for (; dir !== '.' && occupant(top, dir) === dir; dir = path.posix.dirname(dir)) {
      const stats = statOf(top, dir);
      if (!stats?.isDirectory() || stats.ino === here || namesIn(top, dir).length > 0) break;
      try {
        fs.rmdirSync(diskPath(top, dir));
      } catch {
        break;
      }
    }
  }
}

/** Makes a file whole or not at all, and never through a link. */
function replaceWith(file: string, make: (fresh: string) => void): void {
  const fresh = `${file}.new`;
  removeFolder(fresh);
  storing(file, () => {
    make(fresh);
    fs.renameSync(fresh, file);
  });
}

export function writeByRename(file: string, text: string): void {
  replaceWith(file, (fresh) => fs.writeFileSync(fresh, text, { flag: 'wx' }));
}

/** Git trusts an entry only if it is older than its index, so the copy must not look newer. */
export function copyIndex(from: string, to: string): void {
  replaceWith(to, (fresh) => {
    const { atime, mtimeMs } = fs.statSync(from);
    fs.copyFileSync(from, fresh, fs.constants.COPYFILE_EXCL);
    fs.utimesSync(fresh, atime, Math.floor(mtimeMs / 1000));
  });
}

/** Lends an empty folder, for indexes and the like. */
export async function withScratch<Result>(use: (dir: string) => Promise<Result>): Promise<Result> {
  const prefix = path.join(os.tmpdir(), 'cli-router-git-');
  const dir = storing(prefix, () => fs.mkdtempSync(prefix));
  try {
    return await use(dir);
  } finally {
    removeFolder(dir);
  }
}

// A file's name is bytes, and need not be UTF-8. In one that is not, each high byte is kept as a
// lone surrogate, so that the name finds its file again.

export function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : ESCAPE + byte)));
}

/** The fields of what git printed with `-z`. */
export function decodeFields(output: Buffer): string[] {
  if (isUtf8(output)) return output.toString().split('\0');
  const fields = output.toString('latin1').split('\0');
  return fields.map((field) => decodeName(Buffer.from(field, 'latin1')));
}

export function encodeNames(text: string): Buffer {
  return Buffer.concat(
    text
      .split(ESCAPED_BYTE)
      .map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE) : Buffer.from(part))),
  );
}

/** A path as `node:fs` takes it. */
export function diskPath(...parts: string[]): Buffer {
  return encodeNames(path.join(...parts));
}

/** Input for a command that was given `-z --stdin`. */
export function terminated(fields: readonly string[]): string {
  return fields.map((field) => `${field}\0`).join('');
}
