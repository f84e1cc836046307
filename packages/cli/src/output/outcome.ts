// A run's outcome in plain words, and the command to type next.
import { oneLine } from '@cli-router/core';
import type { NextStep, Receipt, RunOutcome } from '@cli-router/workflow';
import type { Tone } from './print.js';

const MOST_FILES = 8;

const HEADLINES: Readonly<Record<RunOutcome, readonly [Tone, string]>> = {
  verified: ['green', 'Verified: files changed, and the checks pass on them as they now stand.'],
  unverified: [
    'yellow',
    'Unverified: the work is done, but nothing has checked it as it now stands.',
  ],
  no_change: ['yellow', 'No change: the agent finished without changing any file.'],
  answered: ['green', 'Answered: no stage was to change a file.'],
  needs_answer: ['cyan', 'Needs your answer: an agent cannot go on without it.'],
  failed: ['red', 'Failed: the work is not done.'],
};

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

export function headline({ outcome, status, cautions }: Receipt): readonly [Tone, string] {
  if (outcome === null)
    return ['cyan', status === 'paused' ? 'Paused for your approval.' : 'Still running.'];
  if (status === 'interrupted')
    return ['red', 'Failed: the run was interrupted, and the work is not done.'];
  const [tone, text] = HEADLINES[outcome];
  const isDoubtful = outcome === 'verified' && cautions.some(({ code }) => code !== 'cost_unknown');
  return isDoubtful ? ['yellow', `${text} Read the cautions first.`] : [tone, text];
}

/** The files changed, the checks and the cautions. */
export function findingLines(receipt: Receipt): string[] {
  const { changes, cautions, usage } = receipt;
  // With no cost at all there is no total to qualify.
  const shown = cautions.filter(({ code }) => code !== 'cost_unknown' || usage.cost_usd !== null);
  return [
    ...labelled('files', changes?.files.length ? [filesText(changes)] : []),
    ...labelled('checks', checkLines(receipt)),
    ...labelled(
      'caution',
      shown.map(({ message }) => message),
    ),
  ];
}

export function nextCommand({ next_step, run_id }: Receipt): string | undefined {
  return next_step === null ? undefined : COMMANDS[next_step](run_id ?? '');
}

function filesText({ files, insertions, deletions }: NonNullable<Receipt['changes']>): string {
  const names = files.slice(0, MOST_FILES).map((file) => oneLine(file, 100));
  const more = files.length > MOST_FILES ? ` and ${files.length - MOST_FILES} more` : '';
  return `${names.join(', ')}${more} (+${insertions} -${deletions})`;
}

/** Each check as it last went. */
function checkLines({ stages, baseline }: Receipt): string[] {
  const last = new Map(stages.map((attempt) => [attempt.key ?? attempt.stage_id, attempt]));
  const checks = [...last.values()].flatMap(({ checks = [] }) => checks);
  return [...new Map(checks.map((check) => [check.description, check])).values()].map(
    ({ description, passed }) => {
      const wasRed = baseline.some((before) => before.command === description && !before.passed);
      return `${passed ? 'passed' : 'FAILED'}: ${oneLine(description, 200)}${wasRed ? ' (it failed before the run)' : ''}`;
    },
  );
}

function labelled(label: string, lines: readonly string[]): string[] {
  return lines.map((line, at) => `  ${(at === 0 ? label : '').padEnd(9)}${line}`);
}
