import { digest, RouterError, type GraphNode } from '@cli-router/core/internal';
import { readExcerpt, type AttemptRecord } from '@cli-router/store/internal';
import { WaitBudget } from '../options/wait-budget.js';
import { fenced } from '../prompt/briefing.js';
import type { StageContext } from '../stage/context.js';
import { tryRoutes } from '../stage/try-routes.js';
import { attemptsOf, idOf } from '../state/run-state.js';
import { smallest, type Finalist } from './referee.js';

/** With the task, the prompt must still fit one command-line argument. */
const DIFF_BYTES = 96_000;
const ANSWER_BYTES = 64_000;

/** Has a read-only agent choose. If it does not, the work is not thrown away: the smallest wins. */
export async function askJudge(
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
