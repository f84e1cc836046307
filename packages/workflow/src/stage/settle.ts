import fs from 'node:fs';
import path from 'node:path';
import { displayPath, isBriefed, RouterError, type GraphNode } from '@cli-router/core/internal';
import { readExcerpt, storing, type AttemptRecord } from '@cli-router/store/internal';
import { saveAnswerAgain } from '../attempt/reread.js';
import { commitMessageIn, questionIn } from '../checks/answer-lines.js';
import { putBackProtected } from '../checks/protect.js';
import { earlierAnswers } from '../prepare/plan-file.js';
import { stopwatch } from '../records/stopwatch.js';
import type { Verdict } from '../state/facts/attempt.js';
import { failure, listFiles } from '../state/failure.js';
import { findAttempt, idOf, sinceStart, type AttemptId } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import { checkStage, recordRejection } from './check.js';
import type { Answered, StageContext } from './context.js';
import { requireAccessKept } from './read-only.js';

const QUESTION_BYTES = 256_000;

/** Returns a verdict to end on, or nothing to go on. */
type Step = (
  context: StageContext,
  answered: Answered,
) => Promise<Verdict | undefined> | Verdict | undefined;

/** Each step can be repeated, so a resumed run comes back to them and not to the agent. */
const STEPS: readonly Step[] = [
  requireAnswer,
  requireAccessKept,
  requireProtectedKept,
  pauseOnQuestion,
  writeOutput,
  checkStage,
  ({ beforeMerge }, answered) => beforeMerge?.(answered),
  merge,
];

/** Takes an answered attempt to its verdict, and returns its record. */
export async function settle(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
  answered: AttemptId,
): Promise<AttemptRecord> {
  const { journal } = context;
  const id = idOf(answered);
  const elapsed = stopwatch();
  journal.record({ type: 'verification_started', id });
  let verdict: Verdict | undefined;
  for (const step of STEPS) {
    verdict ??= await step(context, { node, workspace, attempt: findAttempt(journal.state, id) });
  }
  journal.record({ type: 'verification_ended', id, final: true, ...verdict, seconds: elapsed() });
  return findAttempt(journal.state, id);
}

async function requireAnswer(
  context: StageContext,
  { node, attempt }: Answered,
): Promise<Verdict | undefined> {
  if (attempt.artifacts.extracted !== undefined) return undefined;
  const answer = await saveAnswerAgain(context, node, attempt);
  if ('failure' in answer) return { failure: answer.failure, final: !answer.retry };
  context.journal.record({ type: 'answer_saved', id: idOf(attempt), ...answer });
  return undefined;
}

async function requireProtectedKept(
  context: StageContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  const found = await putBackProtected(context, node, workspace);
  if (found === undefined) return undefined;
  const problem = context.secrets.redact(found);
  const check = { type: 'protect', description: 'protected files are unchanged', problem };
  return { failure: recordRejection(context, attempt, check), final: false };
}

function pauseOnQuestion(
  { host: { config }, folder, journal }: StageContext,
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

async function merge(
  { workspaces, journal, verifier }: StageContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  const own = sinceStart(journal.state, node);
  const message = verifier.commits ? verifier.lastSaid(own, commitMessageIn) : undefined;
  const { diff, clashes } = await workspaces.merge(node, workspace, message);
  if (diff !== undefined) journal.record({ type: 'diff_saved', id: idOf(attempt), diff });
  if (clashes.length > 0) {
    const error = `its change clashes with the working tree in ${listFiles(clashes)}. Nothing was applied; the change is kept as ${diff ?? ''}. While it clashes, a resume runs the stage again; if you merge it by hand, set 'enabled: false' on the stage first`;
    return { failure: failure('merge_conflict', error), final: false };
  }
  const { updatesPlan, outputFile: file } = node.stage;
  if (updatesPlan && file !== undefined) journal.record({ type: 'plan_moved', file });
  return undefined;
}

/** Writes the answer to the stage's `output_file`. */
async function writeOutput(
  context: StageContext,
  { node, workspace, attempt }: Answered,
): Promise<Verdict | undefined> {
  const { workspaces, folder, journal } = context;
  const file = node.stage.outputFile;
  const { stdout = '', extracted = '' } = attempt.artifacts;
  if (file === undefined || attempt.output_file === file) return undefined;
  try {
    const copy = keepReplaced(context, workspaces.locateSafely(file, workspace), stdout);
    await workspaces.writeOutput(workspace, file, folder.path(extracted));
    const reachesUser = workspaces.main.kind === 'checkout';
    if (copy !== undefined && reachesUser && !isEarlierAnswer(context, file, copy))
      journal.warn(
        `your ${file} was replaced, and is kept as ${displayPath(copy, context.host.cwd)}`,
      );
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    const message = `${error.message}. The answer is kept as ${extracted}`;
    return { failure: failure('configuration_error', message), final: false };
  }
  journal.record({ type: 'output_written', id: idOf(attempt), file });
  return undefined;
}

/** The file may be the user's own notes, which git has never seen. Returns the copy. */
function keepReplaced(
  { folder, secrets }: StageContext,
  file: string,
  stdout: string,
): string | undefined {
  const stats = storing(file, () => fs.statSync(file, { throwIfNoEntry: false }));
  if (!stats?.isFile() || stats.size === 0) return undefined;
  const copy = folder.path(folder.nameBeside(stdout, `.replaced${path.extname(file)}`));
  const filter = secrets.redactor.stream();
  storing(copy, () =>
    fs.writeFileSync(copy, Buffer.concat([filter.push(fs.readFileSync(file)), filter.end()])),
  );
  return copy;
}

/** Whether a stage wrote all of it, in this run or in the last that wrote the file. */
function isEarlierAnswer(
  { host, folder, journal }: StageContext,
  file: string,
  copy: string,
): boolean {
  const own = journal.state.attempts.flatMap(({ output_file, artifacts }) =>
    output_file === file && artifacts.extracted ? folder.path(artifacts.extracted) : [],
  );
  const content = fs.readFileSync(copy);
  return (own.length > 0 ? own : earlierAnswers(file, host)).some(
    (answer) => fs.existsSync(answer) && fs.readFileSync(answer).equals(content),
  );
}
