import { landedCommit } from '../state/state.js';
import type { Rewrite } from '../state/entries.js';
import { checkRequest, type TaskAction } from '../state/requests.js';
import { acceptHeld } from '../task/accept.js';
import { dropBranches } from '../task/own-branch.js';
import { branchOf, settleTip } from './branch.js';
import type { BacklogContext } from './context.js';
import { rewriteBranch } from './rewrite.js';

/** What an action did to the backlog's branch. */
export interface ActionResult {
  /** The commit that has the work which was dropped; `null` if there was none. */
  readonly dropped_commit: string | null;
  /** Where the branch was, if it has been rewritten. A ref holds that commit until the backlog is discarded. */
  readonly old_tip: string | null;
  /** The later tasks that no longer fit, and are to be done again. */
  readonly taken_off: Rewrite['taken_off'];
}

const NO_REWRITE: ActionResult = { dropped_commit: null, old_tip: null, taken_off: [] };

/** @throws {RouterError} if the task is in no state for the action; nothing has then changed. */
export function performAction(context: BacklogContext, action: TaskAction): Promise<ActionResult> {
  return context.landing.run(() => {
    checkRequest(context.backlog.state, action);
    return (action.type === 'accept' ? accept : discard)(context, action.task);
  });
}

async function accept(context: BacklogContext, task: string): Promise<ActionResult> {
  const record = context.backlog.state.tasks.get(task);
  if (record?.progress === 'held') await acceptHeld(context, record);
  else context.backlog.record({ type: 'rework_withdrawn', task });
  await dropBranches(context, [task]);
  return NO_REWRITE;
}

/** The caller holds `landing`. */
export async function discard(context: BacklogContext, task: string): Promise<ActionResult> {
  const { backlog } = context;
  const { state } = backlog;
  const record = state.tasks.get(task);
  if (!state.landed.includes(task)) {
    backlog.record({ type: 'task_dropped', task });
    return { ...NO_REWRITE, dropped_commit: record?.commits?.at(-1) ?? null };
  }
  await settleTip(context, branchOf(state).base);
  const dropped_commit = landedCommit(state.tasks.get(task)) ?? null;
  const { old_tip, taken_off } = await rewriteBranch(context, { drop: task });
  return { dropped_commit, old_tip, taken_off };
}
