import path from 'node:path';
import { IS_WINDOWS } from '../platform.js';

const CMD = ['cmd.exe', '/d', '/s', '/c'];

/** The command that runs `line` in the system's shell. Never for a prompt or an agent's output. */
export function shellCommand(line: string): string[] {
  return IS_WINDOWS ? [...CMD, `"${line}"`] : ['/bin/sh', '-c', line];
}

/** cmd.exe does not undo the usual quoting of arguments, so its line must be passed as it is. */
export function needsVerbatimArguments(command: readonly string[]): boolean {
  const [program = '', ...args] = command;
  const words = [path.basename(program), ...args];
  return IS_WINDOWS && CMD.every((word, index) => words[index] === word);
}
