import type { AttemptRecord } from '@cli-router/store';
import { headOf } from '../git/trees.js';
import { listFiles } from '../run/failure.js';
import type { Run } from '../run/run.js';
import type { Mark, Site } from '../sites/site.js';

/** The state of the tree now; `undefined` when changes are not tracked. */
export async function markTree(run: Run, { tree }: Site): Promise<Mark | undefined> {
  return run.host.config.defaults.trackChanges ? tree?.mark() : undefined;
}

/** Saves what changed since `before` as the attempt's diff. */
export async function recordChanges(
  run: Run,
  { tree }: Site,
  attempt: AttemptRecord,
  before: Mark,
): Promise<AttemptRecord> {
  if (!tree) return attempt;
  const { change, summary } = await tree.changesSince(before);
  const name = (): string => run.folder.nameBeside(attempt.artifacts.stdout ?? '', '.diff');
  const diff =
    summary.files.length > 0 ? await run.sites.saveDiff(change, name, attempt.stage_id) : undefined;
  return run.ledger.amend(attempt, { changes: summary, artifacts: { diff } });
}

/** What it takes to go back to a mark. */
export interface Checkpoint extends Mark {
  readonly ignored: readonly string[];
  readonly head: string | undefined;
}

export async function checkpoint({ tree }: Site, mark: Mark): Promise<Checkpoint | undefined> {
  return tree && { ...mark, ignored: await tree.ignoredFiles(), head: await headOf(tree.git) };
}

/** Puts the tree back as it was before a failed attempt. Its diff is already saved. */
export async function undoChanges(
  { ledger, reporter }: Run,
  { tree, shared }: Site,
  attempt: AttemptRecord,
  before: Checkpoint,
): Promise<AttemptRecord> {
  const { stage_id, tool, changes, artifacts } = attempt;
  if (!tree || !changes?.files.length) return attempt;
  if (shared) {
    reporter.warn(`the edits of stage '${stage_id}' are kept: other stages share its tree`);
    return attempt;
  }
  ledger.save();
  await tree.restore(before.tree, before.ignored);
  // The user's own edits of that time are among them, so they must hear of it.
  reporter.warn(
    `what changed while ${tool} ran stage '${stage_id}' was undone, and is kept in ${artifacts.diff ?? ''}: ${listFiles(changes.files, 5)}`,
  );
  if ((await headOf(tree.git)) !== before.head) {
    reporter.warn(`HEAD moved while ${tool} ran stage '${stage_id}', and was not moved back`);
  }
  return ledger.amend(attempt, { restored: true });
}
