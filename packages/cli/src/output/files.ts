import { oneLine } from '@cli-router/core/internal';
import type { Outcome } from '../context.js';
import { printError } from './print.js';

const CLASH_EXIT = 5;
const MOST_FILES = 20;
const NAME_LENGTH = 200;

export function fileLines(files: readonly string[]): string[] {
  const more = files.length - MOST_FILES;
  return [
    ...files.slice(0, MOST_FILES).map((file) => `  ${oneLine(file, NAME_LENGTH)}`),
    ...(more > 0 ? [`  and ${more} more`] : []),
  ];
}

/** The outcome of a command that changed nothing because files clash. */
export function clashed(receipt: Outcome['receipt'], lines: readonly string[]): Outcome {
  const error = lines.join('\n');
  return {
    receipt: { ...receipt, exit_code: CLASH_EXIT, failure_kind: 'merge_conflict', error },
    print: () => printError(error),
  };
}
