import { RouterError, type GraphNode, type RaceNodes } from '@cli-router/core/internal';
import type { Wait } from '@cli-router/policy/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import { warnOfUnprotected } from '../checks/protect.js';
import { WaitBudget } from '../options/wait-budget.js';
import type { StageOutcome } from '../schedule/drive.js';
import type { Answered, StageContext } from '../stage/context.js';
import { tellWhy } from '../stage/fix-loop.js';
import { isAnswered, outcomeOf } from '../stage/outcome.js';
import { attemptStage } from '../stage/run-stage.js';
import { waitOrFail } from '../stage/wait.js';
import type { Verdict } from '../state/facts/attempt.js';
import { attemptsOf, findAttempt, idOf, progressOf, type RunState } from '../state/run-state.js';
import { holdsOf } from '../verify/holds.js';
import { askJudge } from './judge.js';
import { Referee, smallest } from './referee.js';

/** One round of a stage with `race`. */
export async function runRace(context: StageContext, node: GraphNode): Promise<StageOutcome> {
  const race = context.graph.raceOf(node) ?? { entries: [], judge: undefined };
  const outcome = await raceUntilDecided(context, node, race);
  const repeatsAlone = outcome.type === 'rejected' && context.graph.loopOf(node).length === 1;
  for (const entry of repeatsAlone ? [] : race.entries) await context.workspaces.leave(entry);
  return outcome;
}

async function raceUntilDecided(
  context: StageContext,
  node: GraphNode,
  race: RaceNodes,
): Promise<StageOutcome> {
  const { journal, signal } = context;
  const waits: Wait[] = [];
  for (;;) {
    const results = await runEntries(context, node, race);
    const attempts = results.flatMap((result) => ('type' in result ? [] : result));
    const winner = attempts.find((attempt) => attempt.race === 'won');
    if (!winner && signal.aborted) return { type: 'interrupted' };
    const asker = race.entries.find(
      (entry) => progressOf(journal.state, entry).question !== undefined,
    );
    if (!winner && asker) {
      if (await isAnswered(context, asker)) continue;
      return { type: 'paused' };
    }
    const spent = results.find((result) => 'type' in result && result.type === 'failed');
    if (!winner && spent && 'type' in spent) return spent;
    const rejected = attempts.filter(({ failure_kind }) => failure_kind === 'check_failed');
    const last = winner ?? rejected[0] ?? attempts[0];
    if (!last) return { type: 'interrupted' };

    journal.record({ type: 'race_ended', key: node.key, id: idOf(last) });
    for (const entry of winner ? [] : race.entries) {
      const own = rejected.find(({ key }) => key === entry.key);
      if (own) tellWhy(context, entry, own);
    }
    if (winner ?? rejected[0]) return outcomeOf(context, node, findAttempt(journal.state, last));
    const waited = await waitOrFail(context, node, { attempts, last }, waits);
    if ('failure_kind' in waited) return { type: 'failed', failure: waited };
    waits.push(waited);
  }
}

/** Runs a race's entries side by side, and returns once all their agents are gone. */
async function runEntries(
  context: StageContext,
  node: GraphNode,
  { entries: all, judge }: RaceNodes,
): Promise<(AttemptRecord | StageOutcome)[]> {
  const { journal, routes, signal } = context;
  if (journal.state.notes) journal.record({ type: 'notes_delivered', key: node.key });
  const runners = [...all, ...(judge ? [judge] : [])].map(({ key }) => key);
  journal.record({ type: 'race_started', key: node.key, runners });
  // A winner that has yet to be merged need not win again.
  const won = attemptsOf(journal.state, node).find((attempt) => attempt.race === 'won');
  const winners = all.filter(({ key }) => key === won?.key);
  const entries = winners.length > 0 ? winners : all.filter((entry) => routes.canRace(entry));
  const referee = new Referee({
    entries: entries.length,
    firstWins: node.stage.race?.pick === 'first',
    choose: async (finalists) => {
      if (signal.aborted) return undefined;
      return judge ? askJudge(context, judge, finalists) : smallest(finalists);
    },
  });
  const settled = await Promise.allSettled(
    entries.map((entry) => runEntry(context, entry, referee)),
  );
  const errors = settled.flatMap((result): unknown[] =>
    result.status === 'rejected' ? [result.reason] : [],
  );
  // Trouble with one worktree removes one entry, unless that had won.
  const results = settled.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  const lostWinner =
    referee.over.signal.aborted &&
    !results.some((result) => 'race' in result && result.race === 'won');
  for (const error of errors) {
    if (!(error instanceof RouterError) || error.code === 'storage') throw error;
    if (results.length === 0 || lostWinner) throw error;
    if (!signal.aborted)
      journal.warn(`an entry left the race of stage '${node.stage.id}': ${error.message}`);
  }
  return results;
}

/** Takes one entry through its attempt and checks, and if it wins through the merge. */
async function runEntry(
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
    const result = await attemptStage(racing, entry, workspace);
    const isProviderFailure =
      'type' in result &&
      result.type === 'failed' &&
      result.failure.failure_kind !== 'budget_exceeded';
    return (
      (isProviderFailure ? attemptsOf(context.journal.state, entry).at(-1) : undefined) ?? result
    );
  } finally {
    referee.retire(entry);
  }
}

/** The attempt with which an entry dropped out of a race that is still open, or that awaits an answer. */
function finishedAttempt(state: RunState, entry: GraphNode): AttemptRecord | undefined {
  const last = attemptsOf(state, entry).at(-1);
  const { race_from: from = 0 } = progressOf(state, entry.raceOf ?? entry);
  if (!last || progressOf(state, entry).question !== undefined) return last;
  const wasCutOff = last.failure_kind === 'interrupted' || last.failure_kind === 'budget_exceeded';
  const hasFailed = last.failure_kind !== null && !wasCutOff;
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
