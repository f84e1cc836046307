import { homedir } from 'node:os';
import path from 'node:path';
import type { Environment } from './vocabulary.js';

/** Where the caller stands. Libraries take this in place of reading it from `process`. */
export interface Place {
  readonly cwd: string;
  readonly env: Environment;
}

/** An absolute path, from one that may start with `~` or be relative to `cwd`. */
export function resolvePath(file: string, { cwd, env }: Place): string {
  if (!/^~(?:$|[/\\])/.test(file)) return path.resolve(cwd, file);
  return path.join(env.HOME ?? env.USERPROFILE ?? homedir(), file.slice(1));
}

/** Relative when the file is under `cwd`, else absolute. */
export function displayPath(file: string, cwd: string): string {
  const relative = path.relative(cwd, file);
  return relative.split(path.sep)[0] === '..' ? file : relative || '.';
}
