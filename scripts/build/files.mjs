import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '../..');

/** An absolute path, from one relative to the repository. */
export const fromRoot = (...parts) => path.resolve(ROOT, ...parts);

export const readJson = (...parts) => JSON.parse(readFileSync(fromRoot(...parts), 'utf8'));

/** The names of the folders in `packages/`. */
export const packageFolders = () =>
  readdirSync(fromRoot('packages'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name);

/** A file's text, or `undefined` if there is no such file. */
export function readIfPresent(file) {
  try {
    return readFileSync(fromRoot(file), 'utf8');
  } catch (error) {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Writes atomically, so that a running CLI never sees half a file, and only if the text differs. */
export function writeOutput(file, text, mode = 0o644) {
  if (readIfPresent(file) === text) return;
  const target = fromRoot(file);
  const temporary = `${target}.${process.pid}.tmp`;
  mkdirSync(path.dirname(target), { recursive: true });
  writeFileSync(temporary, text, { mode });
  renameSync(temporary, target);
}
