// Holds a stage's answer and its work to the stage's checks.
import { oneLine, scheduled, type Check, type GraphNode } from '@cli-router/core/internal';
import { changedPaths } from '@cli-router/git/internal';
import {
  readExcerpt,
  type AttemptRecord,
  type CheckRecord,
  type Evidence,
} from '@cli-router/store/internal';
import { testsChangedReason } from '../checks/answer-lines.js';
import { describeCheck, inspect } from '../checks/inspect.js';
import { isLeftOut } from '../checks/left-out.js';
import { verdictProblem } from '../checks/verdict.js';
import { stopwatch } from '../records/stopwatch.js';
import type { Verdict } from '../state/facts/attempt.js';
import { failure, type Failure } from '../state/failure.js';
import { attemptsBehindTree, idOf, progressOf, sinceStart } from '../state/run-state.js';
import type { TreeCheck } from '../verify/checker.js';
import { holdFeedback, holdsOf } from '../verify/holds.js';
import { artifactOf } from '../verify/run-verifier.js';
import { answerFiles } from '../workspace/workspaces.js';
import type { Answered, StageContext } from './context.js';
import { nextRound } from './fix-loop.js';

const VERDICT_BYTES = 1024 * 1024;

type Step = () => Promise<Failure | undefined>;

/** Runs the stage's checks in order, up to the first that fails. Returns a verdict unless all pass. */
export async function checkStage(
  context: StageContext,
  answered: Answered,
): Promise<Verdict | undefined> {
  const { workspace } = answered;
  const steps = stepsOf(context, answered);
  if (steps.length === 0) return undefined;
  const run = async (): Promise<Failure | undefined> => {
    let failed: Failure | undefined;
    for (const step of steps) failed ??= await step();
    return failed;
  };
  const isWatched = workspace.shared && context.host.config.defaults.trackChanges;
  try {
    const failed = await (isWatched && workspace.tree ? workspace.tree.accountFor(run) : run());
    return failed && { failure: failed, final: false };
  } catch (error) {
    if (context.signal.aborted) return { final: false };
    throw error;
  }
}

/** Returns the attempt's failure, if the check failed. */
function recordCheck(
  { journal }: StageContext,
  attempt: AttemptRecord,
  check: CheckRecord,
): Failure | undefined {
  const { description, problem } = check;
  journal.record({ type: 'check_finished', id: idOf(attempt), check });
  if (problem === undefined) return undefined;
  return failure('check_failed', `the check '${oneLine(description, 200)}' failed: ${problem}`);
}

/** Records a failed check that the router itself makes. `log` is what the agent is told. */
export function recordRejection(
  context: StageContext,
  attempt: AttemptRecord,
  check: Pick<CheckRecord, 'type' | 'description'> & { readonly problem: string },
  log = check.problem,
): Failure | undefined {
  const output = context.folder.nameBeside(attempt.artifacts.stdout ?? '', `.${check.type}.log`);
  context.folder.write(output, `${log}\n`);
  return recordCheck(context, attempt, { ...check, passed: false, duration_seconds: 0, output });
}

/** Commands are verified together, and with them the looks at files, since a command may make those. */
function stepsOf(context: StageContext, answered: Answered): Step[] {
  const checks = answered.node.stage.checks.filter((check) => !isLeftOut(context, check));
  const hasCommand = checks.some(({ type }) => type === 'command');
  const ofTree = checks.filter(
    (check): check is Check & TreeCheck =>
      hasCommand && check.type !== 'verdict' && check.type !== 'changed',
  );
  const verifyStep: Step = () => verifyWork(context, answered, ofTree);
  const steps = checks.flatMap((check): Step | Step[] => {
    if (check === ofTree[0]) return verifyStep;
    if (check.type === 'command' || ofTree.some((each) => each === check)) return [];
    return () => checkInPlace(context, answered, check);
  });
  if (hasCommand || !isLastEdit(context, answered.node)) return steps;
  // Work with no command to pass and no commit to make still must not hold a secret.
  const secretStep: Step = async () =>
    (await context.verifier.findsSecret(answered.workspace)) ? verifyStep() : undefined;
  return [...steps, context.verifier.commits ? verifyStep : secretStep];
}

function isLastEdit({ graph }: StageContext, node: GraphNode): boolean {
  return scheduled(node) === graph.ordered.findLast(({ stage }) => stage.access === 'edit');
}

/** Whether the work is committed as this stage leaves it. Until then it may be unfinished on purpose. */
function makesCommit(context: StageContext, node: GraphNode): boolean {
  return context.verifier.commits && isLastEdit(context, node);
}

function nameLog(
  { folder }: StageContext,
  { node, attempt }: Answered,
  check: Check | TreeCheck | undefined,
  trial?: string,
): string {
  const place = node.stage.checks.findIndex((each) => each === check) + 1;
  const name = check?.type === 'hook' ? check.name : `check-${place}`;
  return folder.nameBeside(
    attempt.artifacts.stdout ?? '',
    `${trial ? `.${trial}` : ''}.${name}.log`,
  );
}

async function checkInPlace(
  context: StageContext,
  answered: Answered,
  check: Exclude<Check, { type: 'command' }>,
): Promise<Failure | undefined> {
  const { folder, secrets, host } = context;
  const { node, workspace, attempt } = answered;
  const description = secrets.redact(describeCheck(check));
  const elapsed = stopwatch();
  host.onActivity?.({ key: node.key, kind: 'check', text: description });
  const found =
    check.type === 'changed'
      ? await requireChange(context, answered)
      : check.type === 'verdict'
        ? verdictProblem(
            readExcerpt(folder.path(attempt.artifacts.extracted ?? ''), -VERDICT_BYTES),
            check.pass,
          )
        : await inspect(check, workspace.place);
  const problem = found && secrets.redact(found);
  const output = nameLog(context, answered, check);
  folder.write(output, `${problem ?? 'passed'}\n`);
  const result = { passed: !problem, problem, duration_seconds: elapsed(), output };
  return recordCheck(context, attempt, { type: check.type, description, ...result });
}

/** The `changed` check: some file that the stage's attempts touched, in any round, still differs. */
async function requireChange(
  context: StageContext,
  { node, workspace: { tree } }: Answered,
): Promise<string | undefined> {
  const attempts = sinceStart(context.journal.state, node);
  const from = attempts.find(({ trees }) => trees)?.trees?.from;
  if (!tree || from === undefined) return 'what it changed is not known';
  const touched = new Set(attempts.flatMap(({ changes }) => changes?.files ?? []));
  // A note in the plan is not the work, unless the plan is what the stage is for.
  for (const file of node.stage.updatesPlan ? [] : answerFiles(context)) touched.delete(file);
  const differing = await changedPaths(tree.git, { from, to: await tree.snapshot() });
  return differing.some((file) => touched.has(file)) ? undefined : 'no file was changed';
}

async function verifyWork(
  context: StageContext,
  answered: Answered,
  checks: readonly TreeCheck[],
): Promise<Failure | undefined> {
  const { journal, folder, verifier, signal } = context;
  const { node, workspace, attempt } = answered;
  const { work } = journal.state;
  const { evidence, results, snapshot } = await verifier.verify(workspace, {
    key: node.key,
    checks,
    signal,
    nameLog: (check, trial) => nameLog(context, answered, check, trial),
    start: progressOf(journal.state, node).worktree?.base,
    committing: makesCommit(context, node) ? attemptsBehindTree(journal.state, attempt) : undefined,
  });
  const id = idOf(attempt);
  journal.record({ type: 'evidence_gathered', id, evidence });

  for (const [at, result] of results.entries()) {
    const { type, description, passed, problem, seconds } = result;
    const output = artifactOf(folder, result, () => nameLog(context, answered, checks[at]));
    const hasLog = type === 'command' || type === 'hook';
    const failed = recordCheck(context, attempt, {
      type,
      description,
      passed,
      problem: problem && hasLog ? `${problem}; its output is in ${output}` : problem,
      duration_seconds: seconds,
      output,
      ignored_files: passed ? undefined : await ignoredFilesOf(context, answered),
    });
    if (failed) return failed;
  }
  const unexplained = sendBackOnce(context, answered, evidence);
  if (unexplained) return unexplained;

  // The checks may have missed work that another stage merged into their tree while they ran.
  const wasOvertaken = workspace.shared && journal.state.work !== work;
  if (workspace.tree && !wasOvertaken)
    journal.record({
      type: 'tree_checked',
      id,
      tree: snapshot ?? (await workspace.tree.snapshot()),
    });
  return undefined;
}

/** The agent may think that its work is whole, when a part of it is in no commit. */
async function ignoredFilesOf(
  { workspaces }: StageContext,
  { workspace }: Answered,
): Promise<string[] | undefined> {
  const worktree = workspaces.worktreeOf(workspace);
  await worktree?.snapshot();
  const files = await worktree?.ignoredFiles();
  return files?.length ? files.slice(0, 20) : undefined;
}

/** Work that would be held, with no reason given, gets one round in which to mend that or explain it. */
function sendBackOnce(
  context: StageContext,
  answered: Answered,
  evidence: Evidence,
): Failure | undefined {
  const { journal, verifier } = context;
  const { node, attempt } = answered;
  if (holdsOf(evidence).length === 0) return undefined;
  const reason = verifier.lastSaid(attemptsBehindTree(journal.state, attempt), testsChangedReason);
  const holds = holdsOf(evidence, reason).filter((hold) => hold.reason === undefined);
  const wasSentBack = sinceStart(journal.state, scheduled(node)).some(
    ({ round, checks }) => round < attempt.round && checks?.some(({ type }) => type === 'hold'),
  );
  const next = holds.length > 0 && !wasSentBack && nextRound(context, scheduled(node));
  if (!next || 'ended' in next) return undefined;
  const problem = holds.map(({ message }) => message).join(' ');
  const check = {
    type: 'hold',
    description: 'the tests are intact and no secret is added',
    problem,
  };
  return recordRejection(context, attempt, check, holdFeedback(holds));
}
