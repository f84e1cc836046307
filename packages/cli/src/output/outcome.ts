// A run's outcome in plain words.
import { describeFindings, describeOutcome, type Receipt } from '@cli-router/workflow/internal';
import type { Tone } from './print.js';

const COLOURS = { good: 'green', warning: 'yellow', bad: 'red', accent: 'cyan' } as const;

export function headline(receipt: Receipt): readonly [Tone, string] {
  const [tone, text] = describeOutcome(receipt);
  return [COLOURS[tone], text];
}

/** The files changed, the checks and the cautions. */
export function findingLines(receipt: Receipt): string[] {
  const { files, checks, cautions } = describeFindings(receipt);
  return [
    labelled('files', files),
    labelled('checks', checks),
    labelled('caution', cautions),
  ].flat();
}

function labelled(label: string, lines: readonly string[]): string[] {
  return lines.map((line, at) => `  ${(at === 0 ? label : '').padEnd(9)}${line}`);
}
