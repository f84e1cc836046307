import { RouterError, type GraphNode, type RaceNodes } from '@cli-router/core/internal';
import type { Wait } from '@cli-router/policy/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import type { StageOutcome } from '../schedule/drive.js';
import type { StageContext } from '../stage/context.js';
import { tellWhy } from '../stage/fix-loop.js';
import { outcomeOf } from '../stage/outcome.js';
import { isAnswered } from '../stage/question.js';
import { waitOrFail } from '../stage/wait.js';
import { attemptsOf, findAttempt, idOf, progressOf } from '../state/run-state.js';
import { runEntry } from './entry.js';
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

/** Returns once all their agents are gone. */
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
    if (
      !(error instanceof RouterError) ||
      error.code === 'storage' ||
      results.length === 0 ||
      lostWinner
    )
      throw error;
    if (!signal.aborted)
      journal.warn(`an entry left the race of stage '${node.stage.id}': ${error.message}`);
  }
  return results;
}
