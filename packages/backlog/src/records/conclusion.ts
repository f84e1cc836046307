import type { Receipt } from '@cli-router/workflow/internal';
import type { StopReason } from '../state/entries.js';
import type { TaskState } from '../state/task-states.js';
import type { ReceiptTask } from './receipt.js';

type Conclusion = Pick<Receipt, 'outcome' | 'next_step' | 'failure_kind'>;

const FAILURE_KINDS: Partial<Record<StopReason, Receipt['failure_kind']>> = {
  baseline: 'check_failed',
  budget: 'budget_exceeded',
  interrupted: 'interrupted',
  error: 'configuration_error',
};

/** What a backlog that has stopped comes to, in the words of a run's receipt. It is as good as its worst task. */
export function conclusionOf(
  tasks: readonly ReceiptTask[],
  exitCode: number,
  reason: StopReason = 'interrupted',
): Conclusion {
  const has = (...states: TaskState[]): boolean =>
    tasks.some(({ state }) => states.includes(state));
  const merge = has('landed') ? 'merge' : null;
  if (exitCode === 0) {
    const outcomes = tasks.filter(({ commit }) => commit !== null).map(({ outcome }) => outcome);
    const outcome =
      outcomes.length === 0
        ? 'no_change'
        : outcomes.includes('unverified')
          ? 'unverified'
          : 'verified';
    return { outcome, next_step: merge, failure_kind: null };
  }
  const waiting = (['needs_answer', 'held'] as const).find((state) => has(state));
  const goOn = reason === 'budget' ? 'raise_budget' : has('pending') ? 'resume' : merge;
  return {
    outcome: waiting && !has('failed', 'no_change', 'pending') ? waiting : 'failed',
    next_step: has('needs_answer') ? 'answer' : has('held') ? 'accept' : goOn,
    failure_kind: FAILURE_KINDS[reason] ?? null,
  };
}
