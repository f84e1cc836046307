import {
  awaitBacklog,
  backlogReceipt,
  isLive,
  readBacklog,
  type BacklogReceipt,
  type BacklogWork,
  type RunWork,
  type Work,
} from '@cli-router/backlog/internal';
import { awaitJob } from '@cli-router/store/internal';
import {
  manifestOf,
  readRunState,
  receiptFromManifest,
  runReceipt,
  type Receipt,
} from '@cli-router/workflow/internal';

export interface WaitOptions {
  /** Gives up waiting. The work goes on, and the receipt's `status` is `running`. */
  readonly signal?: AbortSignal | undefined;
}

/** Resolves with its receipt once no router has it, however that came about. */
export async function waitFor(work: RunWork, options?: WaitOptions): Promise<Receipt>;
export async function waitFor(work: BacklogWork, options?: WaitOptions): Promise<BacklogReceipt>;
export async function waitFor(work: Work, options?: WaitOptions): Promise<Receipt | BacklogReceipt>;
export async function waitFor(
  work: Work,
  { signal }: WaitOptions = {},
): Promise<Receipt | BacklogReceipt> {
  await awaitJob(work.dir, signal);
  return work.kind === 'backlog' ? backlogReceipt(readBacklog(work)) : receiptOf(work);
}

/**
 * Resolves once a backlog that has just started is past its setup and its baseline. If it has ended
 * before that, the result is its receipt.
 */
export async function waitForBaseline(
  work: BacklogWork,
  { signal }: WaitOptions = {},
): Promise<BacklogReceipt | undefined> {
  const backlog = await awaitBacklog(work, ({ state }) => state.session?.isOpen ?? false, signal);
  return backlog.live || backlog.state.session?.isOpen ? undefined : backlogReceipt(backlog);
}

function receiptOf(run: RunWork): Receipt {
  // The lock is asked first: a router that ends in between has then written its last entry.
  const wasLive = isLive(run);
  const state = readRunState(run.dir);
  const receipt = state
    ? runReceipt(state.command, manifestOf(state), run.dir)
    : receiptFromManifest(run);
  if (receipt.status !== 'running' || wasLive) return receipt;
  return {
    ...receipt,
    status: 'interrupted',
    overall_outcome: 'failed',
    outcome: 'failed',
    next_step: state?.command === 'ask' ? null : 'resume',
    exit_code: 1,
    failure_kind: 'interrupted',
    error: 'The router was killed.',
  };
}
