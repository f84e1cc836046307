import type { Environment, Mutex } from '@cli-router/core/internal';
import type { Supervisor } from '@cli-router/engine/internal';
import type { Repository } from '@cli-router/git/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { Verifier, WaitBudget } from '@cli-router/workflow/internal';
import type { PreparedBacklog } from '../prepare/prepare.js';
import type { OpenBacklog } from '../records/open-backlog.js';
import type { LandingLine } from './landing-line.js';
import type { LiveTasks } from './live-tasks.js';
import type { Spending } from './spending.js';
import type { TaskWorktrees } from './worktrees.js';

/** A backlog that this process is running. */
export interface BacklogContext extends Pick<
  PreparedBacklog,
  'options' | 'workflows' | 'secrets' | 'limits' | 'isFed' | 'commands'
> {
  readonly backlog: OpenBacklog;
  /** For the output of its own commands: setups, checks and `on_finish`. */
  readonly folder: RunFolder;
  readonly supervisor: Supervisor;
  readonly repository: Repository;
  /** For commits in the user's name. */
  readonly identity: Environment;
  /** Aborts when it is to stop at once. */
  readonly signal: AbortSignal;
  readonly tasks: LiveTasks;
  readonly worktrees: TaskWorktrees;
  readonly verifier: Verifier;
  readonly spending: Spending;
  readonly waitBudget: WaitBudget;
  /** Whoever moves the branch holds this. */
  readonly landing: Mutex;
  readonly landingLine: LandingLine;
}

export type Uses<Name extends keyof BacklogContext> = Pick<BacklogContext, Name>;

/** The reason with which a backlog is aborted when something other than its user stops it. */
export class Fault {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}

/** Resolves once all that has been asked of the branch so far is done. */
export function landingIsFree({ landing }: Uses<'landing'>): Promise<void> {
  return landing.run(() => Promise.resolve());
}
