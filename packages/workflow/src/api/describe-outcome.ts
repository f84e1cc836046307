// A run's outcome in plain words, which the CLI and the TUI share.
import { oneLine } from '@cli-router/core/internal';
import type { RunOutcome } from '@cli-router/store/internal';
import type { Receipt } from '../records/receipt.js';
import { redAtBaseline } from '../state/run-state.js';

export type OutcomeTone = 'good' | 'warning' | 'bad' | 'accent';

const MOST_FILES = 8;

const HEADLINES: Readonly<Record<RunOutcome, readonly [OutcomeTone, string]>> = {
  verified: ['good', 'Verified: files changed, and the checks pass on them as they now stand.'],
  unverified: [
    'warning',
    'Unverified: the work is done, but nothing has checked it as it now stands.',
  ],
  no_change: ['warning', 'No change: the agent finished without changing any file.'],
  answered: ['good', 'Answered: no stage was to change a file.'],
  needs_answer: ['accent', 'Needs your answer: an agent cannot go on without it.'],
  held: ['accent', 'Held: the checks pass, but not in a way that proves the work. You decide.'],
  failed: ['bad', 'Failed: the work is not done.'],
};

export function describeOutcome({
  outcome,
  status,
  cautions,
}: Receipt): readonly [OutcomeTone, string] {
  if (outcome === null)
    return ['accent', status === 'paused' ? 'Paused for your approval.' : 'Still running.'];
  if (status === 'interrupted')
    return ['bad', 'Failed: the run was interrupted, and the work is not done.'];
  const [tone, text] = HEADLINES[outcome];
  const isDoubtful = outcome === 'verified' && cautions.some(({ code }) => code !== 'cost_unknown');
  return isDoubtful ? ['warning', `${text} Read the cautions first.`] : [tone, text];
}

export function describeFindings(
  receipt: Receipt,
): Readonly<Record<'files' | 'checks' | 'cautions', string[]>> {
  const { changes, cautions, usage } = receipt;
  // With no cost at all there is no total to qualify.
  const shown = cautions.filter(({ code }) => code !== 'cost_unknown' || usage.cost_usd !== null);
  return {
    files: changes?.files.length ? [filesText(changes)] : [],
    checks: checkLines(receipt),
    cautions: shown.map(({ message }) => message),
  };
}

function filesText({ files, insertions, deletions }: NonNullable<Receipt['changes']>): string {
  const names = files.slice(0, MOST_FILES).map((file) => oneLine(file, 100));
  const more = files.length > MOST_FILES ? ` and ${files.length - MOST_FILES} more` : '';
  return `${names.join(', ')}${more} (+${insertions} -${deletions})`;
}

/** Each check as it last went. */
function checkLines({ stages, baseline, cautions }: Receipt): string[] {
  const last = new Map(
    stages.map((attempt) => [attempt.race_of ?? attempt.key ?? attempt.stage_id, attempt]),
  );
  const checks = [...last.values()].flatMap(({ checks = [] }) => checks);
  const red = redAtBaseline({ baseline });
  return [...new Map(checks.map((check) => [check.description, check])).values()].map(
    ({ description, passed }) => {
      const holds = passed && !cautions.some(({ command }) => command === description);
      const before = red.has(description) ? ' (it failed before the run)' : '';
      return `${holds ? 'passed' : 'FAILED'}: ${oneLine(description, 200)}${before}`;
    },
  );
}
