import { digest, RouterError, type GraphNode, type RaceNodes } from '@cli-router/core/internal';
import type { Wait } from '@cli-router/policy/internal';
import { readExcerpt, type AttemptRecord } from '@cli-router/store/internal';
import { WaitBudget } from '../options/wait-budget.js';
import { fenced } from '../prompt/briefing.js';
import type { StageOutcome } from '../schedule/drive.js';
import type { Answered, StageContext } from '../stage/context.js';
import { giveCheckFeedback } from '../stage/fix-loop.js';
import { waitOrFail } from '../stage/limits.js';
import { attemptStage, isAnswered, stageOutcomeOf } from '../stage/run-stage.js';
import { tryRoutes } from '../stage/try-routes.js';
import type { Verdict } from '../state/facts/attempt.js';
import { attemptsOf, findAttempt, idOf, progressOf, type RunState } from '../state/run-state.js';
import { holdsOf } from '../verify/holds.js';

/** With the task, the prompt must still fit one command-line argument. */
const DIFF_BYTES = 96_000;
const ANSWER_BYTES = 64_000;

/** One round of a stage with `race`. */
export async function runRace(context: StageContext, node: GraphNode): Promise<StageOutcome> {
  const race = context.graph.raceOf(node) ?? { entries: [], judge: undefined };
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
      if (own) giveCheckFeedback(context, entry, own);
    }
    if (winner ?? rejected[0])
      return stageOutcomeOf(context, node, findAttempt(journal.state, last));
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

/** An entry whose checks have passed. */
interface Finalist {
  readonly node: GraphNode;
  readonly attempt: AttemptRecord;
  /** The lines and files of its change; 0 if it changed nothing. */
  readonly size: number;
  /** The artifact that holds that change. */
  readonly diff: string | undefined;
  /** Its work would have to wait for the user, so any other entry's is preferred. */
  readonly isHeld: boolean;
}

interface Rules {
  readonly entries: number;
  /** The first finalist that changed something wins, and nobody is waited for. */
  readonly firstWins: boolean;
  /** Chooses among several; `undefined` if the run is being cancelled. */
  readonly choose: (finalists: readonly Finalist[]) => Promise<Finalist | undefined>;
}

/** Hears how each entry of one race ends, and says when one has won. */
class Referee {
  /** Aborts once there is a winner. */
  readonly over = new AbortController();
  readonly #rules: Rules;
  readonly #finalists: Finalist[] = [];
  readonly #heard = new Set<GraphNode>();
  readonly #winner: Promise<Finalist | undefined>;
  #decide: (() => void) | undefined;

  constructor(rules: Rules) {
    this.#rules = rules;
    this.#winner = new Promise<void>((resolve) => (this.#decide = resolve)).then(() =>
      this.#pick(),
    );
  }

  /** Resolves to the winner, once that is known. */
  pass(finalist: Finalist): Promise<Finalist | undefined> {
    this.#finalists.push(finalist);
    if (this.#rules.firstWins && finalist.size > 0 && !finalist.isHeld) this.#decide?.();
    this.retire(finalist.node);
    return this.#winner;
  }

  /** Notes that an entry will do no more. */
  retire(node: GraphNode): void {
    this.#heard.add(node);
    if (this.#heard.size === this.#rules.entries) this.#decide?.();
  }

  async #pick(): Promise<Finalist | undefined> {
    // Checks that were green before also pass on no work at all.
    const changed = this.#finalists.filter(({ size }) => size > 0);
    const sound = changed.filter(({ isHeld }) => !isHeld);
    const workers = sound.length > 0 ? sound : changed;
    const [first = this.#finalists[0]] = workers;
    const winner =
      workers.length > 1 && !this.#rules.firstWins ? await this.#rules.choose(workers) : first;
    if (winner) this.over.abort();
    return winner;
  }
}

function smallest(finalists: readonly Finalist[]): Finalist | undefined {
  return finalists.toSorted((one, other) => one.size - other.size)[0];
}

/** Has a read-only agent choose. If it does not, the work is not thrown away: the smallest wins. */
async function askJudge(
  context: StageContext,
  judge: GraphNode,
  finalists: readonly Finalist[],
): Promise<Finalist | undefined> {
  const room = Math.floor(DIFF_BYTES / finalists.length);
  // The changes are shown in an order that says nothing of who wrote them, and that a resume finds again.
  const shown = finalists
    .map((finalist) => ({ finalist, text: diffOf(context, finalist, room) }))
    .sort((one, other) => (digest(one.text) < digest(other.text) ? -1 : 1));
  const diffs = shown.map(({ text }) => text);
  const answer = await answerOf(context, judge, diffs).catch((error: unknown) => {
    if (!(error instanceof RouterError) || error.code === 'storage') throw error;
    return undefined;
  });
  if (context.signal.aborted) return undefined;
  const chosen = shown[choiceIn(answer ?? '') - 1]?.finalist;
  if (chosen) return chosen;
  const why = answer === undefined ? 'could not work' : 'named no winner';
  context.journal.warn(
    `the judge of stage '${judge.stage.id}' ${why}, so the smallest change wins`,
  );
  return smallest(finalists);
}

/** The number on the last `WINNER:` line, or that is the whole answer; `NaN` if there is none. */
export function choiceIn(answer: string): number {
  const plain = answer.replace(/[*_`#]/g, '').trim();
  const labelled = [...plain.matchAll(/^\W*winner\W*(?:is\W+)?(?:change\W*)?(\d+)\b/gim)].at(-1);
  return Number((labelled ?? /^(?:change )?(\d+)\.?$/i.exec(plain))?.[1]);
}

async function answerOf(
  context: StageContext,
  judge: GraphNode,
  diffs: readonly string[],
): Promise<string | undefined> {
  const { journal, folder, workspaces } = context;
  const answered = (): AttemptRecord | undefined =>
    attemptsOf(journal.state, judge).findLast(({ artifacts }) => artifacts.extracted);
  if (!answered()) {
    // The judge has a worktree of its own, so that it does no harm if it edits after all.
    const workspace = await workspaces.enter(judge);
    const asking = { ...context, waitBudget: new WaitBudget(0), closing: instructions(diffs) };
    await tryRoutes(asking, judge, workspace);
  }
  const attempt = answered();
  if (attempt?.unsettled)
    journal.record({ type: 'verification_ended', id: idOf(attempt), final: true, seconds: 0 });
  await workspaces.leave(judge);
  return attempt && readExcerpt(folder.path(attempt.artifacts.extracted ?? ''), -ANSWER_BYTES);
}

function instructions(diffs: readonly string[]): string {
  return [
    '## Your job',
    `Do not carry out the task above. It has been done ${diffs.length} times, and each change below passes its checks. Choose the one that you would merge: correct and complete first, then simple. The files here are as they were before any of them.`,
    ...diffs.map((diff, at) => `### Change ${at + 1}\n\n${fenced(diff)}`),
    'End your answer with the line "WINNER: N", where N is the number of that change.',
  ].join('\n\n');
}

function diffOf({ folder }: StageContext, { diff = '' }: Finalist, room: number): string {
  const text = readExcerpt(folder.path(diff), room + 1);
  if (Buffer.byteLength(text) <= room) return text;
  return `${text.slice(0, text.lastIndexOf('\n') + 1)}(The rest is too long to show.)\n`;
}
