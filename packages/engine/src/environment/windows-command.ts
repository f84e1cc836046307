import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Environment, ProcessRequest } from '../types.js';
import { findProgram } from './find-program.js';
import { shimTarget } from './shim.js';
import { readVariable } from './variables.js';

type Lookup = Pick<ProcessRequest, 'cwd' | 'env'>;

export function isBatchFile(file: string): boolean {
  return /\.(?:bat|cmd)$/i.test(file);
}

/** By its whole path, since Windows would first try a program of that name in the project. */
export function systemProgram(name: string, env: Environment): string {
  return path.join(readVariable(env, 'SystemRoot') ?? 'C:\\Windows', 'System32', name);
}

/**
 * The command with its program's whole path, and without the shim in front of it: only a direct
 * child is in the job object that ends it with the router. A program that is not found stays.
 */
export function windowsCommand(command: readonly string[], lookup: Lookup): readonly string[] {
  const [name = '', ...args] = command;
  if (name === 'cmd.exe') return [systemProgram(name, lookup.env), ...args];
  const file = findProgram(name, lookup);
  return file === undefined ? command : [...(behindShim(file, lookup) ?? [file]), ...args];
}

function behindShim(file: string, lookup: Lookup): string[] | undefined {
  const target = isBatchFile(file) ? shimTarget(readOrEmpty(file)) : undefined;
  if (!target) return undefined;
  const beside = (name: string): string => path.resolve(file, '..', name);
  if (!target.needsNode) return [beside(target.file)];
  const node = findProgram(beside('node.exe'), lookup) ?? findProgram('node.exe', lookup);
  return node === undefined ? undefined : [node, beside(target.file)];
}

function readOrEmpty(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
