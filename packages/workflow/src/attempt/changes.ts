import type { AttemptRecord } from '@cli-router/store';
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

/** Puts the tree back as it was before a failed attempt. Its diff is already saved. */
export async function undoChanges(
  run: Run,
  { tree, shared }: Site,
  attempt: AttemptRecord,
  before: Mark,
): Promise<AttemptRecord> {
  if (!tree || !attempt.changes?.files.length) return attempt;
  if (shared) {
    run.reporter.warn(
      `the edits of stage '${attempt.stage_id}' are kept: other stages share its tree`,
    );
    return attempt;
  }
  run.ledger.save();
  await tree.restore(before.tree, Date.parse(attempt.started_at));
  return run.ledger.amend(attempt, { restored: true });
}
