import { isBriefed, type GraphNode } from '@cli-router/core/internal';
import { readExcerpt, type AttemptRecord } from '@cli-router/store/internal';
import { saveAnswerAgain } from '../attempt/reread.js';
import { commandChecks } from '../checks/commands.js';
import { putBackProtected } from '../checks/protect.js';
import { questionIn } from '../checks/question.js';
import { recordCheck, runChecks, type ChecksContext } from '../checks/run-checks.js';
import { stopwatch } from '../records/stopwatch.js';
import type { Verdict } from '../state/facts/attempt.js';
import { failure, listFiles } from '../state/failure.js';
import { findAttempt, idOf, type AttemptId } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Answered, StageUses } from './context.js';
import { writeOutput } from './output-file.js';
import { requireAccessKept } from './read-only.js';

const QUESTION_BYTES = 256_000;

export type VerifyContext = ChecksContext &
  StageUses<'workspaces' | 'routes' | 'vars' | 'budget' | 'beforeMerge'>;

/** Returns a verdict to end on, or nothing to go on. */
type Step = (
  context: VerifyContext,
  answered: Answered,
) => Promise<Verdict | undefined> | Verdict | undefined;

/** Each can be repeated, so a resumed run comes back to them and not to the agent. */
const STEPS: readonly Step[] = [
  requireAnswer,
  requireAccessKept,
  requireProtectedKept,
  pauseOnQuestion,
  writeOutput,
  check,
  ({ beforeMerge }, answered) => beforeMerge?.(answered),
  merge,
];

/** Takes an answered attempt to its verdict, and returns its record. */
export async function verify(
  context: VerifyContext,
  node: GraphNode,
  workspace: Workspace,
  answered: AttemptId,
): Promise<AttemptRecord> {
  const { journal } = context;
  const [id, elapsed] = [idOf(answered), stopwatch()];
  journal.record({ type: 'verification_started', id });
  let verdict: Verdict | undefined;
  for (const step of STEPS) {
    verdict ??= await step(context, { node, workspace, attempt: findAttempt(journal.state, id) });
  }
  journal.record({ type: 'verification_ended', id, final: true, ...verdict, seconds: elapsed() });
  return findAttempt(journal.state, id);
}

async function requireAnswer(
  context: VerifyContext,
  { node, attempt }: Answered,
): Promise<Verdict | undefined> {
  if (attempt.artifacts.extracted !== undefined) return undefined;
  const answer = await saveAnswerAgain(context, node, attempt);
  if ('failure' in answer) return { failure: answer.failure, final: !answer.retry };
  context.journal.record({ type: 'answer_saved', id: idOf(attempt), ...answer });
  return undefined;
}

async function requireProtectedKept(
  context: VerifyContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  const { folder, secrets } = context;
  const found = await putBackProtected(context, node, workspace);
  if (found === undefined) return undefined;
  const [problem, output] = [
    secrets.redact(found),
    folder.nameBeside(attempt.artifacts.stdout ?? '', '.protect.log'),
  ];
  folder.write(output, `${problem}\n`);
  const check = { type: 'protect', description: 'protected files are unchanged', passed: false };
  return {
    failure: recordCheck(context, attempt, { ...check, problem, duration_seconds: 0, output }),
    final: false,
  };
}

function pauseOnQuestion(
  { host: { config }, folder, journal }: VerifyContext,
  { attempt }: Answered,
): Verdict | undefined {
  if (!isBriefed(config.tools.get(attempt.tool), config.defaults)) return undefined;
  const question = questionIn(
    readExcerpt(folder.path(attempt.artifacts.extracted ?? ''), -QUESTION_BYTES),
  );
  if (question === undefined) return undefined;
  journal.record({ type: 'question_asked', id: idOf(attempt), question });
  return { final: false };
}

async function check(
  context: VerifyContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  if (node.stage.checks.length === 0) return undefined;
  const { work } = context.journal.state;
  const run = (): ReturnType<typeof runChecks> => runChecks(context, node, workspace, attempt);
  const isWatched = workspace.shared && context.host.config.defaults.trackChanges;
  const result = await (isWatched && workspace.tree ? workspace.tree.accountFor(run) : run());
  if (result !== 'passed')
    return { failure: result === 'interrupted' ? undefined : result, final: false };
  const tree =
    commandChecks([node.stage]).length > 0 ? await workspace.tree?.snapshot() : undefined;
  // The checks may have missed work that another stage merged into their tree while they ran.
  const wasOvertaken = workspace.shared && context.journal.state.work !== work;
  if (tree !== undefined && !wasOvertaken)
    context.journal.record({ type: 'tree_checked', id: idOf(attempt), tree });
  return undefined;
}

async function merge(
  { workspaces, journal }: VerifyContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  const { diff, clashes } = await workspaces.merge(node, workspace);
  if (diff !== undefined) journal.record({ type: 'diff_saved', id: idOf(attempt), diff });
  if (clashes.length > 0) {
    const error = `its change clashes with the working tree in ${listFiles(clashes)}. Nothing was applied; the change is kept as ${diff ?? ''}. While it clashes, a resume runs the stage again; if you merge it by hand, set 'enabled: false' on the stage first`;
    return { failure: failure('merge_conflict', error), final: false };
  }
  const { updatesPlan, outputFile: file } = node.stage;
  if (updatesPlan && file !== undefined) journal.record({ type: 'plan_moved', file });
  return undefined;
}
