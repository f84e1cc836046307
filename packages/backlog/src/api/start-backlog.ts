import { Mutex } from '@cli-router/core/internal';
import { markActive, openInbox, rememberProject } from '@cli-router/store/internal';
import type { BacklogOptions } from '../prepare/options.js';
import { prepareBacklog, recordStart } from '../prepare/prepare.js';
import { recordRequest, type BacklogRequest } from '../records/inbox.js';
import { warn } from '../records/open-backlog.js';
import type { BacklogReceipt } from '../records/receipt.js';
import { performAction } from '../run/actions.js';
import { noteUndoneMerges } from '../run/branch.js';
import type { BacklogContext } from '../run/context.js';
import { openContext } from '../run/open-context.js';
import { runSession } from '../run/session.js';
import type { TaskAction } from '../state/requests.js';
import { createHandle, type BacklogHandle } from './handle.js';

/**
 * Starts a backlog, or continues the one that these tasks already have. It resolves before any task starts.
 * @throws {RouterError} if the backlog is refused; it has then started nothing.
 */
export async function startBacklog(given: BacklogOptions): Promise<BacklogHandle> {
  const prepared = await prepareBacklog(given);
  const { context, router, stop, release } = await openContext(prepared);
  const { backlog, options } = context;
  try {
    const last = backlog.state.session;
    await noteUndoneMerges(context, prepared.listed.tasks);
    recordStart(prepared, backlog.state, router, (fact) => backlog.record(fact));
    for (const warning of prepared.warnings) warn(context, warning);
    markActive(backlog.dir, options);
    rememberProject(options.config, options);
    const result = runSession(context, last, serveInbox(context, stop)).finally(() => {
      markActive(backlog.dir, options);
      release();
    });
    return createHandle(context, result);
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

function serveInbox(context: BacklogContext, stop: AbortController): () => void {
  const { backlog } = context;
  // An action may run the checks for minutes. What is said of its task meanwhile waits for it.
  const turns = new Map<string, Mutex>();
  return openInbox(backlog.dir, {
    onRequest(request: BacklogRequest | TaskAction) {
      if (!('task' in request)) {
        recordRequest(backlog, request);
        return undefined;
      }
      const turn = turns.get(request.task) ?? new Mutex();
      turns.set(request.task, turn);
      return turn.run(async () =>
        request.type === 'accept' || request.type === 'discard'
          ? performAction(context, request)
          : recordRequest(backlog, request),
      );
    },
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
