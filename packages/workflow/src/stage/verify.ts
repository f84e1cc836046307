import { RouterError, type GraphNode } from '@cli-router/core';
import type { AttemptRecord } from '@cli-router/store';
import { saveAnswerAgain } from '../attempt/reread.js';
import { runChecks, type ChecksContext } from '../checks/run-checks.js';
import { stopwatch } from '../records/stopwatch.js';
import type { Verdict } from '../state/facts/attempt.js';
import { failure, listFiles } from '../state/failure.js';
import { attemptsOf, findAttempt, idOf, type AttemptId } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { StageUses } from './context.js';

export type VerifyContext = ChecksContext & StageUses<'workspaces' | 'routes'>;

/** An answered attempt as it now stands, and where it worked. */
export interface Answered {
  readonly node: GraphNode;
  readonly workspace: Workspace;
  readonly attempt: AttemptRecord;
}

/** Returns a verdict to end on, or nothing to go on. */
type Step = (
  context: VerifyContext,
  answered: Answered,
) => Promise<Verdict | undefined> | Verdict | undefined;

/** Each can be repeated, so a resumed run comes back to them and not to the agent. */
const STEPS: readonly Step[] = [requireAnswer, requireAccessKept, writeOutput, check, merge];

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

/** The edits of the attempts that this one stood in for count too, unless they were undone. */
function requireAccessKept(
  { journal }: VerifyContext,
  { node, attempt }: Answered,
): Verdict | undefined {
  if (node.stage.access !== 'read-only') return undefined;
  const attempts = attemptsOf(journal.state, node).slice(0, attempt.attempt);
  const chain = attempts.slice(attempts.findLastIndex(({ source }) => source !== 'fallback'));
  const files = new Set(
    chain.flatMap(({ changes, restored }) => (restored ? [] : (changes?.files ?? []))),
  );
  if (files.size === 0) return undefined;
  const error = `the stage is read-only, but changed ${listFiles([...files])}`;
  return { failure: failure('check_failed', error), final: true };
}

async function writeOutput(
  { workspaces, folder, journal }: VerifyContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  const [file, { extracted = '' }] = [node.stage.outputFile, attempt.artifacts];
  if (file === undefined || attempt.output_file === file) return undefined;
  try {
    await workspaces.writeOutput(workspace, file, folder.path(extracted));
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    const message = `${error.message}. The answer is kept as ${extracted}`;
    return { failure: failure('configuration_error', message), final: false };
  }
  journal.record({ type: 'output_written', id: idOf(attempt), file });
  return undefined;
}

async function check(
  context: VerifyContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  if (node.stage.checks.length === 0) return undefined;
  const run = (): ReturnType<typeof runChecks> => runChecks(context, node, workspace, attempt);
  const isWatched = workspace.shared && context.host.config.defaults.trackChanges;
  const result = await (isWatched && workspace.tree ? workspace.tree.excuse(run) : run());
  if (result === 'passed') return undefined;
  return { failure: result === 'interrupted' ? undefined : result, final: false };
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
