import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Environment, Lookup } from '../types.js';
import { findProgram } from './find-program.js';
import { readVariable } from './variables.js';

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

/** How npm's shims begin. What follows only chooses between two places for Node. */
const NPM_HEAD =
  /^@ECHO off\nGOTO start\n(?:.*\n){5}CALL :find_dp0\n(?:\nIF EXIST "%dp0%\\node\.exe" \(\n(?:.*\n){5}\nendLocal .* & (?="%_prog%"))?/;
const ONLY_LINE =
  /^@?(?<node>(?:"%_prog%"|node(?:\.exe)?) +)?"(?:%dp0%\\|%~dp0\\?)(?<file>[^"%]+)" +%\*$/i;

interface ShimTarget {
  /** Relative to the shim's folder. */
  readonly file: string;
  readonly needsNode: boolean;
}

/** What a batch file starts, if it does nothing but pass its arguments to a script or program. */
export function shimTarget(text: string): ShimTarget | undefined {
  const line = text.replaceAll('\r\n', '\n').replace(NPM_HEAD, '').trim();
  const { node, file } = ONLY_LINE.exec(line)?.groups ?? {};
  if (file === undefined || (node === undefined && !/\.exe$/i.test(file))) return undefined;
  return { file, needsNode: node !== undefined };
}
