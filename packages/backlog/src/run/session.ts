import { codeOf, messageOf, RouterError } from '@cli-router/core/internal';
import { listFiles, pathInTree, runOnFinish } from '@cli-router/workflow/internal';
import { checksIn, waitingPlans } from '../prepare/prepare.js';
import { taskFileOf } from '../records/catalog.js';
import { releaseSettled } from '../records/holder.js';
import { warn } from '../records/open-backlog.js';
import { backlogReceipt, type BacklogReceipt } from '../records/receipt.js';
import type { BacklogEnd } from '../state/facts/session.js';
import { applyEntry } from '../state/fold.js';
import type { BacklogSession } from '../state/state.js';
import { isMachineFault } from '../task/judge.js';
import { checkBaseline } from './baseline.js';
import { openBranch } from './branch.js';
import { Fault, landingIsFree, type BacklogContext, type Uses } from './context.js';
import { drive, stepNow } from './drive.js';
import { backlogEnd } from './ending.js';
import { Notices } from './notices.js';
import { followPullRequests } from './pull-requests.js';
import { recover } from './recover.js';
import { followUsersBranch } from './rewrite.js';

/** Runs a backlog that has begun, and records how it ended. `last` is the start before this one. */
export async function runSession(
  context: BacklogContext,
  last: BacklogSession | undefined,
  closeInbox: () => void,
): Promise<BacklogReceipt> {
  const { backlog, options, signal, secrets } = context;
  let fault: Fault | undefined;
  const notices = new Notices(context);
  const onRunEvent: typeof options.onRunEvent = (task, event) => {
    notices.seeRunEvent(event);
    options.onRunEvent?.(task, event);
  };
  const reached = await runQueue({ ...context, options: { ...options, onRunEvent } }, last).catch(
    (error: unknown) => {
      if (!signal.aborted) fault = new Fault(error);
      return backlogEnd(context, 'interrupted');
    },
  );
  // Whoever asks from now on waits for the lock, and then acts by themselves.
  closeInbox();
  await landingIsFree(context);
  if (signal.reason instanceof Fault) fault = signal.reason;
  const ending: BacklogEnd = fault
    ? { reason: 'error', exit_code: 1, error: secrets.redact(messageOf(fault.error)) }
    : reached;
  await context.worktrees
    .close()
    .catch((error: unknown) => options.onWarning?.(`a worktree is left: ${messageOf(error)}`));
  // A ref that is left does no harm, and goes at the next end.
  await releaseSettled(context.repository.git, backlog).catch(() => undefined);

  const fact = { type: 'backlog_ended', ...ending } as const;
  try {
    backlog.record(fact);
  } catch (error) {
    if (codeOf(error) !== 'storage') throw error;
    applyEntry(backlog.state, { ...fact, time: new Date().toISOString() });
  }
  const { id, dir, top, state } = backlog;
  const receipt = (): BacklogReceipt =>
    backlogReceipt({ id, dir, top, state, live: false }, options.config);
  await notices.finish(receipt());
  await runOnFinish({ ...context, host: options }, receipt(), (message) =>
    warn(context, `${message}, in ${backlog.dir}`),
  );
  // Anything but our own error is a bug, ours or a listener's, and must not pass for a result.
  if (fault && !(fault.error instanceof RouterError) && !isMachineFault(messageOf(fault.error)))
    throw fault.error;
  return receipt();
}

async function runQueue(
  context: BacklogContext,
  last: BacklogSession | undefined,
): Promise<BacklogEnd> {
  const { state } = context.backlog;
  const { session } = state;
  if (!session) throw new Error('The backlog has not begun');
  const hasWork = (): boolean => context.isFed || stepNow(context, session).type !== 'stop';
  const isNew = await context.landing.run(async () => {
    await recover(context, last);
    await followPullRequests(context);
    // A replay can take tasks off the branch, and so give work to a start that had none.
    if (!hasWork()) return followUsersBranch(context);
    const hasMoved = (await openBranch(context)) || (await followUsersBranch(context));
    // A review or a replay may have made tasks pending since the start was prepared.
    const checks = context.secrets.redactAll(checksIn(waitingPlans(context.workflows, state)));
    context.backlog.record({ type: 'commands_chosen', setup: context.commands.setup, checks });
    return hasMoved;
  });
  const first = stepNow(context, session);
  if (first.type === 'stop' && !context.isFed) return backlogEnd(context, first.reason);

  await noteUncommitted(context);
  const wasCut = last !== undefined && (last.end?.reason ?? 'interrupted') === 'interrupted';
  // After an interruption, or for one task, the same night goes on, and its baseline still holds.
  const goesOn = wasCut || session.limits.alone === true;
  const error = await checkBaseline(context, goesOn && !isNew ? state.baseline : undefined);
  if (error !== undefined) return { reason: 'baseline', exit_code: 4, error };
  return backlogEnd(context, await drive(context, session));
}

async function noteUncommitted(
  context: Uses<'backlog' | 'repository' | 'secrets' | 'options'>,
): Promise<void> {
  const { backlog, repository, options } = context;
  // The task file and the config are read from the checkout, so their edits count.
  const read = [taskFileOf(backlog), options.config.source].flatMap(
    (file) => (file && pathInTree(repository, options, file)) ?? [],
  );
  const excluded = read.map((file) => `:(exclude,literal)${file}`);
  const args = ['status', '--porcelain', '-z', '--no-renames', '--', '.', ...excluded];
  const files = (await repository.git.list(args)).map((line) => line.slice(3));
  if (files.length > 0)
    warn(context, `tasks do not see the uncommitted work in your checkout: ${listFiles(files, 5)}`);
}
