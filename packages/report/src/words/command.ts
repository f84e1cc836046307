import { plainText } from '@cli-router/core';
import type { Command } from '../model/report.js';

/** Safe to paste into a POSIX shell, whatever a task file called its task. */
export function shellWord(word: string): string {
  const text = plainText(word).replace(/\s/g, ' ');
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

export function commandLine(command: Command): string {
  return command.map(shellWord).join(' ');
}
