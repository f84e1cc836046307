import { isatty } from 'node:tty';
import type { Outcome } from '../context.js';
import { printLines } from './print.js';

/** Whether somebody is at the terminal to answer. */
export function canAsk(): boolean {
  return isatty(0) && isatty(2);
}

/** Shows `lines`, and asks for a yes. The prompts are slow to load, so they are loaded only now. */
export async function agrees(question: string, lines: readonly string[] = []): Promise<boolean> {
  printLines(lines, 'stderr');
  return (await import('./ask.js')).askYesOrNo(question);
}

/** The outcome of a command whose question was answered with no. */
export function declined(error: string, receipt: Outcome['receipt'] = {}): Outcome {
  return {
    receipt: { ...receipt, exit_code: 1, error },
    print: () => printLines([error], 'stderr'),
  };
}
