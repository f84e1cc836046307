// The last phase of a task: its commit goes on the backlog's branch, or on a branch of its own.
import path from 'node:path';
import type { Hold } from '@cli-router/store/internal';
import { comesFromEvidence, judgeEvidence, mayBeBuiltOn } from '@cli-router/workflow/internal';
import type { BacklogContext } from '../run/context.js';
import type { TaskCaution, TaskEnding } from '../state/entries.js';
import { dropBranches, keepOnBranch } from './own-branch.js';
import { landingPlace } from './rework.js';
import type { Candidate } from './verify.js';

/** What a candidate comes to. It has a `commit` if it is to go on the backlog's branch. */
export function endingOf(
  { commit, evidence }: Candidate,
  holds: readonly Hold[],
  earlier: readonly TaskCaution[] = [],
): TaskEnding {
  const { outcome, cautions } = judgeEvidence(evidence, holds);
  const isHeld = holds.length > 0;
  return {
    state: isHeld ? 'held' : 'landed',
    outcome,
    commit: !isHeld || mayBeBuiltOn(evidence, holds) ? commit : undefined,
    cautions: [...cautions, ...earlier.filter((caution) => !comesFromEvidence(caution))],
    evidence,
    holds: isHeld ? holds : undefined,
  };
}

/** Records how a task ended. If that has a commit, the branch moves to it first, and the caller holds `landing`. */
export async function land(
  context: BacklogContext,
  task: string,
  result: TaskEnding,
): Promise<void> {
  const { backlog, secrets } = context;
  const { base, saved } = backlog.state.tasks.get(task)?.work ?? {};
  const ending = saved?.caution
    ? { ...result, cautions: [...(result.cautions ?? []), saved.caution] }
    : result;
  const { commit, error, check_output: file } = ending;
  if (commit !== undefined) {
    const { put } = await landingPlace(context, task);
    backlog.record({ type: 'task_landing', task, ending });
    await put(commit);
    await dropBranches(context, [task]);
  }
  const isLeftOver =
    commit === undefined && ending.state !== 'no_change' && saved && saved.commit !== base;
  backlog.record({
    type: 'task_ended',
    task,
    ...ending,
    ...(isLeftOver && { branch: await keepOnBranch(context, task, saved.commit), base }),
    error: error && secrets.redact(error),
    check_output: file && path.relative(backlog.top, path.resolve(backlog.top, file)),
  });
}
