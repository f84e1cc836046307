import type { GraphNode } from '@cli-router/core/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import { warnOfUnprotected } from '../checks/protect.js';
import { WaitBudget } from '../options/wait-budget.js';
import type { StageOutcome } from '../schedule/drive.js';
import type { Answered, StageContext } from '../stage/context.js';
import { work } from '../stage/work.js';
import type { Verdict } from '../state/facts/attempt.js';
import { attemptsOf, idOf, progressOf, type RunState } from '../state/run-state.js';
import { holdsOf } from '../verify/holds.js';
import type { Referee } from './referee.js';

/** Takes one entry through its attempt and checks, and if it wins through the merge. */
export async function runEntry(
  context: StageContext,
  entry: GraphNode,
  referee: Referee,
): Promise<AttemptRecord | StageOutcome> {
  try {
    const finished = finishedAttempt(context.journal.state, entry);
    if (finished) return finished;
    const workspace = await context.workspaces.enter(entry);
    await warnOfUnprotected(context, entry, workspace);
    const racing: StageContext = {
      ...context,
      signal: AbortSignal.any([context.signal, referee.over.signal]),
      // One that waited for its provider would hold up those that have finished.
      waitBudget: new WaitBudget(0),
      beforeMerge: (answered) => awaitPlace(context, answered, referee),
    };
    const result = await work(racing, entry, workspace);
    const isProviders =
      'type' in result &&
      result.type === 'failed' &&
      result.failure.failure_kind !== 'budget_exceeded';
    return (isProviders ? attemptsOf(context.journal.state, entry).at(-1) : undefined) ?? result;
  } finally {
    referee.retire(entry);
  }
}

/** The attempt with which an entry dropped out of a race that is still open, or that awaits an answer. */
function finishedAttempt(state: RunState, entry: GraphNode): AttemptRecord | undefined {
  const last = attemptsOf(state, entry).at(-1);
  const { race_from: from = 0 } = progressOf(state, entry.raceOf ?? entry);
  if (!last || progressOf(state, entry).question !== undefined) return last;
  const hasFailed = last.failure_kind !== null && last.failure_kind !== 'interrupted';
  return hasFailed && state.attempts.indexOf(last) >= from ? last : undefined;
}

async function awaitPlace(
  { workspaces, journal }: StageContext,
  { node, attempt }: Answered,
  referee: Referee,
): Promise<Verdict | undefined> {
  const id = idOf(attempt);
  const { diff, size } = await workspaces.measure(node);
  if (diff !== undefined) journal.record({ type: 'diff_saved', id, diff });
  const isHeld = attempt.evidence !== undefined && holdsOf(attempt.evidence).length > 0;
  const winner = await referee.pass({ node, attempt, size, diff, isHeld });
  if (!winner) return { final: false };
  journal.record({ type: 'race_placed', id, race: winner.node === node ? 'won' : 'lost' });
  // A loser stays open until the race has ended, so that a kill before then costs no second attempt.
  return winner.node === node ? undefined : { final: false };
}
