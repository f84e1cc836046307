import { setMaxListeners } from 'node:events';
import { eitherSignal, Mutex, RouterError } from '@cli-router/core/internal';
import { createSupervisor } from '@cli-router/engine/internal';
import { userIdentity } from '@cli-router/git/internal';
import { markActive, openInbox, RunFolder } from '@cli-router/store/internal';
import {
  learnSecrets,
  sandboxFor,
  UNATTENDED_WAIT_SECONDS,
  WaitBudget,
} from '@cli-router/workflow/internal';
import type { BacklogOptions } from '../prepare/options.js';
import { begin, prepareBacklog, type PreparedBacklog } from '../prepare/prepare.js';
import { findSource } from '../prepare/source.js';
import { recordRequest, type BacklogRequest } from '../records/inbox.js';
import type { OpenBacklog } from '../records/open-backlog.js';
import type { BacklogReceipt } from '../records/receipt.js';
import { warn, type BacklogContext } from '../run/context.js';
import { Fault } from '../run/fault.js';
import { LiveTasks } from '../run/live-tasks.js';
import { lockSource, openBacklog, requireRepository } from '../run/open.js';
import { runSession } from '../run/session.js';
import { Spending } from '../run/spending.js';
import { TaskWorktrees } from '../run/worktrees.js';
import { createHandle, type BacklogHandle } from './handle.js';

/**
 * Starts a backlog, or continues the one that these tasks already have. It resolves before any task starts.
 * @throws {RouterError} if the backlog is refused; it has then started nothing.
 */
export async function startBacklog(given: BacklogOptions): Promise<BacklogHandle> {
  const prepared = await prepareBacklog(given);
  const { options } = prepared;
  const [stop, supervisor] = [new AbortController(), createSupervisor()];
  const signal = eitherSignal(stop.signal, options.signal);
  setMaxListeners(0, signal);
  const releases = [() => supervisor.close()];
  const release = (): void => releases.reverse().forEach((step) => step());
  try {
    const repository = await requireRepository(supervisor, options, signal);
    const [sandbox, identity] = await Promise.all([
      sandboxFor(options),
      userIdentity(repository.git),
      learnSecrets(prepared.secrets, repository, options),
    ]);
    releases.push(await lockSource(prepared));
    requireSameBacklogs(prepared);
    const backlog = await openBacklog(prepared);
    releases.push(() => backlog.close());
    listen(backlog, options, stop);

    const parts = {
      ...prepared,
      backlog,
      folder: new RunFolder(backlog.dir),
      supervisor,
      repository,
      signal,
    };
    const context: BacklogContext = {
      ...parts,
      tasks: new LiveTasks(parts, prepared),
      worktrees: new TaskWorktrees({
        ...parts,
        host: options,
        warn: (message) => warn(parts, message),
      }),
      spending: new Spending(backlog.state),
      waitBudget: new WaitBudget(
        options.waitForResetSeconds ?? UNATTENDED_WAIT_SECONDS,
        options.until?.getTime(),
      ),
      landing: new Mutex(),
      identity,
    };
    const last = backlog.state.session;
    const router = { supervisor: supervisor.id, sandbox: sandbox?.name };
    begin(prepared, backlog.state, router, (fact) => backlog.record(fact));
    for (const warning of prepared.warnings) warn(context, warning);
    markActive(backlog.dir, options);
    releases.push(() => markActive(backlog.dir, options), serveInbox(backlog, stop));
    return createHandle(context, runSession(context, last).finally(release));
  } catch (error) {
    release();
    throw error;
  }
}

/**
 * Runs a backlog to its end. A task that fails is reported in the receipt.
 * @throws {RouterError} if the backlog is refused; it has then started nothing.
 */
export async function runBacklog(options: BacklogOptions): Promise<BacklogReceipt> {
  return (await startBacklog(options)).result;
}

/** Another start may have made the backlog, and ended, while this one read the tasks. */
function requireSameBacklogs({ options, top, siblings }: PreparedBacklog): void {
  if (findSource(options, top).backlogs.length !== siblings)
    throw new RouterError('busy', 'Another backlog of these tasks has just been started.');
}

function serveInbox(backlog: OpenBacklog, stop: AbortController): () => void {
  return openInbox(backlog.dir, {
    onRequest: (request: BacklogRequest) => recordRequest(backlog, request),
    onStop() {
      if (stop.signal.aborted) return;
      try {
        backlog.record({ type: 'stop_requested', after_task: false });
      } catch {
        // A disk that is too full for the entry must not keep the backlog going.
        stop.abort('SIGINT');
      }
    },
  });
}

function listen(backlog: OpenBacklog, options: BacklogOptions, stop: AbortController): void {
  backlog.listen((entry) => {
    if (entry.type === 'stop_requested' && !entry.after_task) stop.abort('SIGINT');
    try {
      if (entry.type === 'warning') options.onWarning?.(entry.message);
      options.onEntry?.(entry, backlog.state);
    } catch (error) {
      // Thrown from here, it would cut short whatever had just been recorded as under way.
      stop.abort(new Fault(error));
    }
  });
}
