import path from 'node:path';
import { RouterError, type Config, type Place } from '@cli-router/core/internal';
import {
  areStored,
  changedPaths,
  withScratch,
  WorkingTree,
  type Change,
  type Git,
} from '@cli-router/git/internal';
import { findRunId, RunFolder, runRoot } from '@cli-router/store/internal';
import { newestRun } from '../history/newest.js';
import { readSavedState } from '../prepare/resumable.js';
import { lockRun } from '../records/lock.js';
import { ManifestView } from '../records/manifest-view.js';
import { RunJournal } from '../records/run-journal.js';
import { manifestOf } from '../state/manifest.js';
import type { RunState } from '../state/run-state.js';
import { withRepositories } from '../workspace/saved-work.js';
import { takingBack } from '../workspace/take-back.js';

export interface UndoOptions extends Place {
  readonly config: Config;
  /** A run's id or a unique prefix of it; the newest run by default. */
  readonly id?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Paths are from the top of the repository. */
export interface Undone {
  readonly run_id: string;
  /** The files that were put back; none if the run changed none, or was undone before. */
  readonly files: readonly string[];
  /** The files whose later edits stood in the way. If there are any, nothing was changed. */
  readonly clashes: readonly string[];
}

/**
 * Takes a run's change back out of the checkout, whole or not at all. Later edits stay.
 * @throws {RouterError} if the run is live, worked elsewhere, or its change is not known.
 */
export async function undoRun(options: UndoOptions): Promise<Undone> {
  const root = runRoot(options.config, options);
  const id = options.id === undefined ? newestRun(root, 'undo') : findRunId(root, options.id);
  const folder = new RunFolder(path.join(root, id));
  const unlock = await lockRun(folder);
  try {
    const { state, imported } = readSavedState(folder, options, 'undone');
    if (state.undone_at !== undefined) return { run_id: id, files: [], clashes: [] };
    const change = changeOf(state);
    const result = await withRepositories(options, async (repositoryOf) => {
      const repository = await repositoryOf(folder.dir, manifestOf(state));
      if (!repository || !(await areStored(repository.git, [change.from, change.to])))
        throw refusal(
          id,
          `git no longer has its snapshots; its change is in ${folder.path(state.diff ?? '')}`,
        );
      return takeBack(repository.git, change);
    });
    if (result.files.length > 0) {
      const journal = new RunJournal(folder, imported ? undefined : state, (text) => text);
      try {
        if (imported) journal.record(imported);
        journal.record({ type: 'run_undone', files: result.files });
        new ManifestView(folder).see({ type: 'run_stopped' }, journal.state);
      } finally {
        journal.close();
      }
    }
    return { run_id: id, ...result };
  } finally {
    unlock();
  }
}

function changeOf({ run_id: id, branch, request, trees }: RunState): Change {
  if (branch !== null)
    throw refusal(id, `its work is on the branch ${branch}, not in the checkout`);
  if (request.in_worktree)
    throw refusal(id, "it is a backlog's task, and never touched the checkout");
  if (!trees)
    throw refusal(id, "its changes were not tracked; that takes git and 'track_changes: true'");
  if (trees.last === undefined)
    throw refusal(id, 'it was killed, so its changes cannot be told from later ones');
  return { from: trees.base, to: trees.last };
}

async function takeBack(git: Git, whole: Change): Promise<Pick<Undone, 'files' | 'clashes'>> {
  const change = await takingBack(git, whole);
  return withScratch(async (scratch) => {
    // The run saw files that git ignores, such as a plan file.
    const visibility = { always: await changedPaths(git, change), never: [] };
    const tree = new WorkingTree(git, { scratch, visibility });
    const from = await tree.snapshot();
    const clashes = await tree.apply(change);
    if (clashes.length > 0) return { files: [], clashes };
    return { files: await changedPaths(git, { from, to: await tree.snapshot() }), clashes };
  });
}

function refusal(id: string, why: string): RouterError {
  return new RouterError('usage', `Run ${id} cannot be undone: ${why}.`);
}
