import { setMaxListeners } from 'node:events';
import { eitherSignal, Mutex, RouterError } from '@cli-router/core/internal';
import { createSupervisor } from '@cli-router/engine/internal';
import { userIdentity } from '@cli-router/git/internal';
import { RunFolder } from '@cli-router/store/internal';
import {
  learnSecrets,
  sandboxFor,
  UNATTENDED_WAIT_SECONDS,
  WaitBudget,
} from '@cli-router/workflow/internal';
import type { BacklogOptions } from '../prepare/options.js';
import type { PreparedBacklog, RouterIdentity } from '../prepare/prepare.js';
import { findSource } from '../prepare/source.js';
import { warn, type OpenBacklog } from '../records/open-backlog.js';
import { Fault, type BacklogContext } from './context.js';
import { LiveTasks } from './live-tasks.js';
import { lockSource, openBacklog, requireRepository } from './open.js';
import { Spending } from './spending.js';
import { verifierOf } from './verifier.js';
import { TaskWorktrees } from './worktrees.js';

export interface OpenContext {
  readonly context: BacklogContext;
  readonly router: RouterIdentity;
  /** Aborts the context's signal. */
  readonly stop: AbortController;
  /** Lets go of the backlog. */
  readonly release: () => void;
}

/**
 * Takes a backlog's lock, and all that work on its branch needs.
 * @throws {RouterError} `busy`, if another process has it.
 */
export async function openContext(prepared: PreparedBacklog): Promise<OpenContext> {
  const { options } = prepared;
  const stop = new AbortController();
  const supervisor = createSupervisor();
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
    passOnEntries(backlog, options, stop);

    const folder = new RunFolder(backlog.dir);
    const parts = { ...prepared, backlog, folder, supervisor, repository, signal };
    const worktrees = new TaskWorktrees({
      ...parts,
      host: options,
      warn: (message) => warn(parts, message),
    });
    const context: BacklogContext = {
      ...parts,
      tasks: new LiveTasks(parts, prepared),
      worktrees,
      verifier: verifierOf(parts, worktrees.pool),
      spending: new Spending(backlog),
      waitBudget: new WaitBudget(
        options.waitForResetSeconds ?? UNATTENDED_WAIT_SECONDS,
        options.until?.getTime(),
      ),
      landing: new Mutex(),
      identity,
    };
    return {
      context,
      router: { supervisor: supervisor.id, sandbox: sandbox?.name },
      stop,
      release,
    };
  } catch (error) {
    release();
    throw error;
  }
}

/** Another start may have made the backlog, and ended, while this one read the tasks. */
function requireSameBacklogs({ options, top, siblings }: PreparedBacklog): void {
  if (findSource(options, top).backlogs.length !== siblings)
    throw new RouterError('busy', 'Another backlog of these tasks has just been started.');
}

function passOnEntries(backlog: OpenBacklog, options: BacklogOptions, stop: AbortController): void {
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
