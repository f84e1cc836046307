import { plainText, quoteShellWord } from '@cli-router/core/internal';
import type { Command } from '../model/report.js';

/** Safe to paste into a POSIX shell, whatever a task file called its task. */
export function shellWord(word: string): string {
  return quoteShellWord(plainText(word).replace(/\s/g, ' '));
}

export function commandLine(command: Command): string {
  return command.map(shellWord).join(' ');
}
