import { headOf, type Mark } from '@cli-router/git/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { listFiles } from '../state/failure.js';
import { findAttempt, idOf, type AttemptId } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Workspaces } from '../workspace/workspaces.js';

export type ChangesContext = Uses<'folder' | 'journal'> & {
  readonly workspaces: Pick<Workspaces, 'saveDiff' | 'noteWork' | 'tidyAfterAgent'>;
};

/** Saves what changed since `before` as the attempt's diff. */
export async function recordChanges(
  { folder, journal, workspaces }: ChangesContext,
  workspace: Workspace,
  attempt: AttemptRecord,
  before: Mark,
): Promise<void> {
  const { tree } = workspace;
  if (!tree) return;
  const { change, summary: changes } = await tree.changesSince(before);
  const name = (): string => folder.nameBeside(attempt.artifacts.stdout ?? '', '.diff');
  const diff =
    changes.files.length > 0
      ? await workspaces.saveDiff(change, name, attempt.stage_id, tree)
      : undefined;
  if (diff !== undefined) await workspaces.noteWork(workspace, attempt, change);
  journal.record({ type: 'changes_recorded', id: idOf(attempt), changes, trees: change, diff });
}

/** All that is needed to restore the tree as it was at a mark. */
export interface Checkpoint extends Mark {
  readonly ignored: readonly string[];
  readonly head: string | undefined;
}

export async function checkpoint({ tree }: Workspace, mark: Mark): Promise<Checkpoint | undefined> {
  return tree && { ...mark, ignored: await tree.ignoredFiles(), head: await headOf(tree.git) };
}

/** Puts the tree back as it was before a failed attempt. Its diff is already saved. */
export async function undoChanges(
  { journal }: Uses<'journal'>,
  { tree, shared }: Workspace,
  id: AttemptId,
  before: Checkpoint,
): Promise<void> {
  const { stage_id, tool, changes, artifacts } = findAttempt(journal.state, id);
  if (!tree || !changes?.files.length) return;
  if (shared) {
    journal.warn(`the edits of stage '${stage_id}' are kept: other stages share its tree`);
    return;
  }
  await tree.restore(before.tree, before.ignored);
  journal.record({ type: 'changes_undone', id });
  // The user's own edits of that time are among them, so they must hear of it.
  journal.warn(
    `what changed while ${tool} ran stage '${stage_id}' was undone, and is kept in ${artifacts.diff ?? ''}: ${listFiles(changes.files, 5)}`,
  );
  if ((await headOf(tree.git)) !== before.head) {
    journal.warn(`HEAD moved while ${tool} ran stage '${stage_id}', and was not moved back`);
  }
}
