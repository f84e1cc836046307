// The user's word that a held task's change to the tests, or its secret, is wanted.
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import { branchTip } from '@cli-router/git/internal';
import { holdsOf, judgeEvidence } from '@cli-router/workflow/internal';
import type { BacklogContext } from '../run/context.js';
import type { TaskEnding } from '../state/entries.js';
import type { TaskRecord } from '../state/state.js';
import { endingOf, land } from './land.js';
import { verifyOnTip } from './verify.js';

/**
 * Makes a held task `landed`. No agent is paid. The caller holds `landing`.
 * @throws {RouterError} if its work no longer fits the tip. It then stays as it is.
 */
export async function acceptHeld(context: BacklogContext, record: TaskRecord): Promise<void> {
  const { head, ending: held = { state: 'held' } } = record;
  if (held.commit === undefined || !held.evidence)
    return land(context, head.id, await endingOnTip(context, record, held));
  // Every commit on the branch has passed the checks there, and so have all that came after it.
  const { outcome } = judgeEvidence(held.evidence, []);
  context.backlog.record({ type: 'task_accepted', task: head.id, outcome });
}

async function endingOnTip(
  context: BacklogContext,
  { head: task, branch }: TaskRecord,
  held: TaskEnding,
): Promise<TaskEnding> {
  const refuse = (why: string): never => {
    throw new RouterError('usage', `Task '${task.id}' stays held. ${why}`);
  };
  // What the user has mended on the task's branch counts.
  const commit =
    (branch && (await branchTip(context.repository.git, branch))) ?? refuse('Its branch is gone.');
  const { base = `${commit}^`, evidence = null, holds = [], cautions } = held;
  const result = await verifyOnTip(context, { task, base, commit, run: { evidence, plans: [] } });
  if (!result) return { state: 'no_change', outcome: 'no_change', cautions };
  if (result.type === 'failure') {
    const log =
      result.output && ` Its output is in ${path.relative(context.options.cwd, result.output)}`;
    return refuse(result.problem + (log ?? ''));
  }
  // A change to the tests has many faces, but a secret is another matter.
  const hasSecret = (list: typeof holds): boolean => list.some(({ code }) => code === 'secret');
  if (hasSecret(holdsOf(result.evidence)) && !hasSecret(holds))
    refuse('Its branch now holds a secret.');
  return endingOf(result, [], cautions);
}
