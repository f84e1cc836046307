import type { Config, Place } from '@cli-router/core/internal';
import {
  areStored,
  changedPaths,
  Holder,
  reversed,
  takingBack,
  withScratch,
  WorkingTree,
  type Change,
} from '@cli-router/git/internal';
import { RunFolder } from '@cli-router/store/internal';
import { findRunFolder } from '../history/runs.js';
import { readSavedState, refusal } from '../prepare/resumable.js';
import { RunJournal } from '../records/run-journal.js';
import { lockRun } from '../records/saved-run.js';
import { manifestOf } from '../state/manifest.js';
import type { RunState } from '../state/run-state.js';
import { withRepositories } from '../workspace/folders.js';

export interface UndoOptions extends Place {
  readonly config: Config;
  /** A run's id or a unique prefix of it; the newest run by default. */
  readonly id?: string | undefined;
  /** Brings back what an undo of the run took out. */
  readonly redo?: boolean | undefined;
  /** Changes nothing, and says what would change. */
  readonly dryRun?: boolean | undefined;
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

interface Applied extends Pick<Undone, 'files' | 'clashes'> {
  /** What became of the checkout; `undefined` if it is as it was. */
  readonly change?: Change;
}

/**
 * Takes a run's change back out of the checkout, whole or not at all. Later edits stay, but those
 * that the user made while an agent worked cannot be told from the agent's, and go too.
 * @throws {RouterError} if the run is live, worked elsewhere, or its change is not known.
 */
export async function undoRun(options: UndoOptions): Promise<Undone> {
  const { redo = false } = options;
  const folder = findRunFolder(options, 'undo');
  const { id } = folder;
  const unlock = await lockRun(folder);
  try {
    const saved = readSavedState(folder, options, 'undone');
    const { state } = saved;
    const isUndone = state.undone_at !== undefined;
    if (isUndone !== redo) return { run_id: id, files: [], clashes: [] };
    const { change, files, clashes } = await changeCheckout(folder, state, options);
    if (change) {
      const journal = new RunJournal(folder, saved, (text) => text);
      try {
        journal.record(redo ? { type: 'run_redone' } : { type: 'run_undone', files, change });
      } finally {
        journal.close();
      }
    }
    return { run_id: id, files, clashes };
  } finally {
    unlock();
  }
}

function changeCheckout(
  folder: RunFolder,
  state: RunState,
  options: UndoOptions,
): Promise<Applied> {
  const whole = changeOf(state);
  return withRepositories(options, async (repositoryOf) => {
    const git = (await repositoryOf(folder.dir, manifestOf(state)))?.git;
    const undo = options.redo ? state.undo : undefined;
    const { from, to } = undo ?? whole;
    if (!git || !(await areStored(git, [from, to]))) {
      const patch = folder.path(state.diff ?? '');
      throw refusal(
        folder.id,
        'undone',
        `git no longer has its snapshots; its change is in ${patch}`,
      );
    }
    const back = undo ?? (await takingBack(git, whole));
    const change = options.redo ? reversed(back) : back;
    // The run saw files that git ignores, such as a plan file.
    const visibility = { always: await changedPaths(git, change), never: [] };
    const name = options.dryRun ? undefined : state.git?.holder;
    const holder = name === undefined ? undefined : new Holder(git, name);
    return withScratch((scratch) =>
      apply(new WorkingTree(git, { scratch, visibility, holder }), change, options),
    );
  });
}

async function apply(tree: WorkingTree, change: Change, { dryRun }: UndoOptions): Promise<Applied> {
  if (dryRun) return tree.preview(change);
  const from = await tree.snapshot();
  const clashes = await tree.apply(change);
  const made = { from, to: await tree.snapshot() };
  const files = clashes.length > 0 ? [] : await changedPaths(tree.git, made);
  return { files, clashes, ...(files.length > 0 && { change: made }) };
}

function changeOf({ run_id: id, branch, request, trees }: RunState): Change {
  if (branch !== null)
    throw refusal(id, 'undone', `its work is on the branch ${branch}, not in the checkout`);
  if (request.in_worktree)
    throw refusal(id, 'undone', "it is a backlog's task, and never touched the checkout");
  if (!trees)
    throw refusal(
      id,
      'undone',
      "its changes were not tracked; that takes git and 'track_changes: true'",
    );
  if (trees.last === undefined)
    throw refusal(id, 'undone', 'it was killed, so its changes cannot be told from later ones');
  return { from: trees.base, to: trees.last };
}
