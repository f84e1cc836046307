// A run's outcome in plain words, and the command to type next.
import type { NextStep, Receipt } from '@cli-router/workflow';
import { describeFindings, describeOutcome } from '@cli-router/workflow/internal';
import type { Tone } from './print.js';

const COLOURS = { good: 'green', warning: 'yellow', bad: 'red', accent: 'cyan' } as const;

const COMMANDS: Readonly<Record<NextStep, (id: string) => string>> = {
  answer: (id) => `To answer: cli-router resume ${id} --answer "..."`,
  approve: (id) => `To go on: cli-router resume ${id} --approve`,
  resume: (id) => `To go on from here: cli-router resume ${id}`,
  add_rounds: (id) => `To try again: cli-router resume ${id} --rounds 2 --note "..."`,
  raise_budget: (id) => `To go on: cli-router resume ${id} --budget USD`,
  add_check: (id) =>
    `To have it checked: cli-router continue ${id} "Make the tests pass" --check "YOUR TEST COMMAND"`,
  read_diff: (id) => `To read the change: cli-router runs diff ${id}`,
  merge: (id) => `To bring it into your branch: cli-router merge ${id}`,
  follow_up: (id) => `To say more: cli-router continue ${id} "..."`,
};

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

export function nextCommand({
  next_step,
  run_id,
}: Pick<Receipt, 'next_step' | 'run_id'>): string | undefined {
  return next_step === null ? undefined : COMMANDS[next_step](run_id ?? '');
}

function labelled(label: string, lines: readonly string[]): string[] {
  return lines.map((line, at) => `  ${(at === 0 ? label : '').padEnd(9)}${line}`);
}
