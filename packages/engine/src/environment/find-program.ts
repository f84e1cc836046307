import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { IS_WINDOWS } from '../platform.js';
import type { Environment, Lookup } from '../types.js';
import { readVariable } from './variables.js';

/** Where `execvp` looks when there is no `PATH`. */
const DEFAULT_PATH = IS_WINDOWS ? '' : '/bin:/usr/bin';
const DEFAULT_EXTENSIONS = '.COM;.EXE;.BAT;.CMD';

/** The absolute path of the file that running `name` would start, if there is one. */
export function findProgram(name: string, { cwd, env }: Lookup): string | undefined {
  const isPath = name.includes('/') || name.includes(path.sep);
  const folders = isPath ? [''] : searchPath(env);
  const names = IS_WINDOWS ? withExtensions(name, env) : [name];
  return folders
    .flatMap((folder) => names.map((file) => path.resolve(cwd, folder, file)))
    .find(isExecutableFile);
}

function searchPath(env: Environment): string[] {
  const folders = (readVariable(env, 'PATH') ?? DEFAULT_PATH).split(path.delimiter);
  // Windows allows quotes around an entry. It would also try the current folder, and so run a
  // repository's own `codex.cmd`.
  return IS_WINDOWS ? folders.map((folder) => folder.replaceAll('"', '')).filter(Boolean) : folders;
}

function withExtensions(name: string, env: Environment): string[] {
  const extensions = (readVariable(env, 'PATHEXT') ?? DEFAULT_EXTENSIONS).split(';');
  const names = extensions.map((extension) => name + extension);
  return name.includes('.') ? [name, ...names] : names;
}

function isExecutableFile(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
