import { setMaxListeners } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { eitherSignal, Mutex, RouterError } from '@cli-router/core/internal';
import { createSupervisor, type Supervisor } from '@cli-router/engine/internal';
import { headOf, Repository, userIdentity } from '@cli-router/git/internal';
import { lock, RunFolder, storing } from '@cli-router/store/internal';
import {
  learnSecrets,
  sandboxFor,
  UNATTENDED_WAIT_SECONDS,
  WaitBudget,
} from '@cli-router/workflow/internal';
import type { BacklogOptions } from '../prepare/options.js';
import type { PreparedBacklog, RouterIdentity } from '../prepare/prepare.js';
import { findSource, sourceKey } from '../prepare/source.js';
import { backlogRoot, folderAt, makeBacklogRoot } from '../records/folder.js';
import { lockBacklog, warn, type OpenBacklog } from '../records/open-backlog.js';
import type { TaskSource } from '../state/entries.js';
import { slugOf } from '../tasks/ids.js';
import { Fault, type BacklogContext } from './context.js';
import { LandingLine } from './landing-line.js';
import { LiveTasks } from './live-tasks.js';
import { Spending } from './spending.js';
import { verifierOf } from './verifier.js';
import { TaskWorktrees } from './worktrees.js';

interface OpenContext {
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
      landingLine: new LandingLine(repository.git),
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

/** @throws {RouterError} where a backlog has no repository to work in. */
async function requireRepository(
  supervisor: Supervisor,
  place: BacklogOptions,
  signal: AbortSignal,
): Promise<Repository> {
  const refusal = (what: string): RouterError =>
    new RouterError('usage', `A backlog needs ${what}.`);
  const repository = await Repository.find(supervisor, place, { signal });
  if (!repository) throw refusal('git, and a git repository: its work lands on a branch');
  const [head, canMerge] = await Promise.all([headOf(repository.git), repository.canMerge()]);
  if (head === undefined) throw refusal('a commit to start from, and this repository has none');
  if (!canMerge) throw refusal('git 2.38 or newer');
  return repository;
}

/** One backlog of a source is live at a time, and two starts at once must not make two of them. */
async function lockSource(prepared: PreparedBacklog): Promise<() => void> {
  const { options, source, earlier } = prepared;
  const root = backlogRoot(options);
  makeBacklogRoot(root);
  const result = await lock(root, { runId: earlier?.id ?? '', resources: [sourceKey(source)] });
  if ('release' in result) return result.release;
  const unnamed = source.kind === 'text' ? 'from stdin' : 'for a server';
  const what = source.kind === 'file' ? `of ${source.path}` : unnamed;
  throw new RouterError('busy', `A backlog ${what} is still running.`);
}

/** The backlog that a request continues, or else a new one. */
async function openBacklog(prepared: PreparedBacklog): Promise<OpenBacklog> {
  const { options, source, earlier, top } = prepared;
  const backlog = await lockBacklog(
    earlier ?? folderAt(makeFolder(backlogRoot(options), stemOf(source))),
  );
  try {
    const cwd = path.relative(top, options.cwd) || '.';
    if (!earlier) backlog.record({ type: 'backlog_created', source, cwd });
    return backlog;
  } catch (error) {
    backlog.close();
    throw error;
  }
}

/** A backlog's id starts with a letter, so that it never passes for a run's id. */
function stemOf(source: TaskSource): string {
  const unnamed = source.kind === 'text' ? 'stdin' : 'server';
  const name = source.kind === 'file' ? path.parse(source.path).name : unnamed;
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return `${slugOf(name.replace(/^\P{L}+/u, '') || 'tasks')}-${day}`;
}

function makeFolder(root: string, stem: string): string {
  return storing(root, () => {
    for (let n = 1; ; n++) {
      const dir = path.join(root, n === 1 ? stem : `${stem}-${n}`);
      if (fs.mkdirSync(dir, { recursive: true, mode: 0o700 }) !== undefined) return dir;
    }
  });
}
