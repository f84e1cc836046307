import type { Receipt } from '@cli-router/workflow/internal';
import type { BacklogLimits, StopReason, TaskEnding } from '../state/entries.js';

export interface Judgement {
  /** With `landed`, it is yet to be seen whether it can. */
  readonly ending: TaskEnding;
  /** Why no other task should start. */
  readonly pause?: StopReason;
  /** When the limit behind that resets. */
  readonly until?: string | undefined;
  /** It failed because its last stage changed nothing. An earlier stage may have. */
  readonly wasIdle?: boolean;
}

/** A full disk is no fault of the task, and would fail the next one too. */
export function isMachineFault(message: string): boolean {
  return /the disk is full|no space left|out of diskspace|disk quota|ENOSPC|EDQUOT|file too large|EFBIG|read-only file system/i.test(
    message,
  );
}

/**
 * A run that was cut off after a check had failed it, with no fix loop, as it would have ended.
 * Resumed, it would ask the agent again.
 */
export function failIfCutOffAfterRedCheck(receipt: Receipt, looped: readonly string[]): Receipt {
  const last = receipt.stages.at(-1);
  const wasCut = receipt.status === 'interrupted' || receipt.status === 'running';
  if (!wasCut || last?.failure_kind !== 'check_failed' || looped.includes(last.stage_id))
    return receipt;
  return {
    ...receipt,
    status: 'failed',
    outcome: 'failed',
    failure_kind: 'check_failed',
    error: last.error,
  };
}

/** What a run that has stopped means for its task. */
export function judgeRun(receipt: Receipt, { budget }: Pick<BacklogLimits, 'budget'>): Judgement {
  const { status, failure_kind, cautions, question } = receipt;
  const outcome = receipt.outcome ?? undefined;
  const error = receipt.error ?? undefined;
  if (status === 'succeeded' || outcome === 'held') {
    const hasWork = outcome === 'verified' || outcome === 'unverified' || outcome === 'held';
    return { ending: { state: hasWork ? 'landed' : 'no_change', outcome, cautions } };
  }
  if (question) return { ending: { state: 'needs_answer', outcome, cautions, question } };
  if (status !== 'failed') return { ending: { state: 'pending' } };
  const last = receipt.stages.at(-1);
  if (receipt.unavailable)
    return {
      ending: { state: 'pending', error: last?.error ?? error },
      pause: 'no_provider',
      until: last?.resets_at ? (receipt.unavailable.retry_at ?? undefined) : undefined,
    };
  if (failure_kind === 'budget_exceeded' && budget !== undefined)
    return { ending: { state: 'pending' }, pause: 'budget' };
  // The sandbox refuses a write in the words of a disk that has become read-only.
  const isOurs = failure_kind === 'configuration_error' && last?.sandbox_denial === undefined;
  if (isOurs && isMachineFault(error ?? ''))
    return { ending: { state: 'pending', error }, pause: 'error' };
  const red = last?.checks?.find(({ passed }) => !passed);
  const ending = { state: 'failed', outcome, cautions, error, check_output: red?.output } as const;
  return {
    ending: { ...ending, evidence: receipt.evidence ?? undefined },
    wasIdle: red?.type === 'changed',
  };
}

/** Whether resuming the run would go on with it, and not repeat what was paid for. */
export function isUnfinished(receipt: Receipt): boolean {
  return judgeRun(receipt, { budget: 0 }).ending.state === 'pending';
}
