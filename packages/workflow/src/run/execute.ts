import { displayPath, RouterError } from '@cli-router/core/internal';
import { statOf } from '@cli-router/git/internal';
import { readExcerpt, type Findings } from '@cli-router/store/internal';
import { recordOfKilled } from '../attempt/reread.js';
import { recordChanges, warnOfUnseenCost } from '../attempt/run-attempt.js';
import { commandChecks } from '../checks/inspect.js';
import { isLeftOut, leftOutWarning } from '../checks/left-out.js';
import type { Uses } from '../context/context.js';
import { assess, type Assessment } from '../outcome/assess.js';
import { runRace } from '../race/run-race.js';
import { quietly } from '../records/quietly.js';
import { runReceipt, type Receipt } from '../records/receipt.js';
import { drive, type ScheduleResult } from '../schedule/drive.js';
import type { StageContext } from '../stage/context.js';
import { rewind } from '../stage/fix-loop.js';
import { runStage } from '../stage/run-stage.js';
import type { RunEnding } from '../state/facts/run.js';
import { failure, interruption } from '../state/failure.js';
import { withFacts, type LaterFact } from '../state/fold.js';
import { manifestOf, nextStepAfter, questionOf } from '../state/manifest.js';
import {
  isAttemptOf,
  isSameAttempt,
  keyOf,
  passedAttempt,
  type RunState,
} from '../state/run-state.js';
import { KEPT_PLANS } from '../workspace/run-branch.js';
import { Notifier, notifyOfEnd } from './notifier.js';
import { runOnFinish } from './on-finish.js';

const PAUSED_EXIT_CODE = 75;
const TOOL_TEST_BYTES = 64_000;

/** A run whose opening is recorded. */
interface OpenRun extends StageContext, Uses<'command' | 'jobs' | 'supervisor'> {
  readonly resumed: boolean;
  /** Errors that are no stage's failure, the first of which stops the run. */
  readonly faults: readonly unknown[];
  readonly onFault: (error: unknown) => void;
  /** The seconds since it was opened. */
  readonly elapsed: () => number;
}

/** Runs the graph. However that ends, the agents are gone and the records say why. */
export async function execute(run: OpenRun): Promise<Receipt> {
  const { journal, folder, onFault } = run;
  const result = await runGraph(run).catch((error: unknown) => {
    onFault(error);
    return undefined;
  });
  const isComplete = result?.complete === true && run.faults.length === 0;
  // Trouble here makes a success unproven, but must not hide why a run failed.
  const assessment: Assessment = await assess(run, isComplete).catch((error: unknown) => {
    if (isComplete || !(error instanceof RouterError)) onFault(error);
    return {};
  });
  await run.workspaces.close(assessment.changes !== undefined).catch(onFault);
  if (journal.state.notes)
    quietly(() => journal.warn('no agent started, so none has read your note'));
  run.scratch.clear();

  const state = recordEnding(run, result, assessment);
  const receipt = runReceipt(run.resumed ? 'resume' : run.command, manifestOf(state), folder.dir);
  const warn = (message: string): void => run.journal.warn(message);
  await Promise.all([
    runOnFinish(run, receipt, warn),
    notifyOfEnd(new Notifier(run, warn), receipt, folder.id),
  ]);
  // Anything but our own error is a bug, ours or a listener's, and must not pass for a result.
  for (const fault of run.faults) if (!(fault instanceof RouterError)) throw fault;
  return { ...receipt, warnings: journal.state.warnings };
}

async function runGraph(run: OpenRun): Promise<ScheduleResult> {
  const { journal, graph, jobs, signal, resumed } = run;
  if (resumed) run.scratch.clear();
  await run.workspaces.open(resumed);
  if (resumed) await recover(run);
  await runBaseline(run);
  return drive({
    graph,
    jobs,
    signal,
    stopOnFailure: run.host.config.defaults.stopOnFailure,
    hasPassed: (node) => passedAttempt(journal.state, node) !== undefined,
    rewind: (order) => rewind(run, order),
    runStage: (node) =>
      runStage(run, node, node.stage.race && runRace).catch((error: unknown) => {
        run.onFault(error);
        return { type: 'interrupted' };
      }),
  });
}

/** With `baseline_checks`, runs each command check once on the tree that no stage has yet edited. */
async function runBaseline(context: OpenRun): Promise<void> {
  const { host, graph, journal, secrets, signal, verifier } = context;
  const { attempts, baseline = [] } = journal.state;
  const stages = graph.ordered.map(({ stage }) => stage);
  const isDue =
    host.config.defaults.baselineChecks &&
    stages.some(({ access }) => access === 'edit') &&
    !attempts.some(({ access }) => access === 'edit');
  const checks = commandChecks(stages).filter(
    (check) => !baseline.some(({ command }) => command === secrets.redact(check.command)),
  );
  if (!isDue || checks.length === 0) return;
  const results = await verifier.baseline(checks, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  for (const result of results ?? []) journal.record({ type: 'baseline_checked', result });
  for (const check of checks.filter((each) => isLeftOut(context, each)))
    journal.warn(leftOutWarning(secrets.redact(check.command)));
}

/** Records what a killed router could not: its last attempts, and the work in its worktrees. */
async function recover(context: OpenRun): Promise<void> {
  const { journal, graph, workspaces } = context;
  const nodes = graph.nodes.flatMap((node) => graph.workersOf(node));
  for (const running of journal.state.running) {
    const node = nodes.find(({ key }) => key === keyOf(running.start));
    const record = await recordOfKilled(context, node, running);
    journal.record({ type: 'attempt_ended', record });
    warnOfUnseenCost(context, record);
    await workspaces.clearLockOf(record);
  }
  for (const node of nodes) {
    const workspace = await workspaces.reenter(node);
    // In any round, since `resume --from` has already opened the next.
    const last = journal.state.attempts.findLast((attempt) => isAttemptOf(attempt, node));
    const mark = last && journal.state.marks.find(({ id }) => isSameAttempt(id, last));
    if (workspace && mark && (last.failure_kind === 'interrupted' || last.unsettled))
      await recordChanges(context, workspace, last, { tree: mark.tree, accounted: 0 });
    await workspaces.leave(node);
  }
  await workspaces.finishRecovery();
}

/** Decides how the run ended, and records that. If it cannot be recorded, that is how the run ended. */
function recordEnding(
  context: OpenRun,
  result: ScheduleResult | undefined,
  assessment: Assessment,
): RunState {
  const { journal, secrets, faults, elapsed } = context;
  const stopped = (fault: unknown): LaterFact => {
    const { error, ...rest } = endingOf(context, result, fault, assessment);
    const ending: RunEnding = {
      ...rest,
      error: error && secrets.redact(error),
      ...secrets.redactAll(findingsOf(journal.state, rest, assessment)),
      ...secrets.redactAll(toolTestFields(context)),
    };
    return { type: 'run_stopped', ending, seconds: elapsed() };
  };
  try {
    journal.record(stopped(faults[0]));
    return journal.state;
  } catch (error) {
    return withFacts(journal.state, [stopped(faults[0] ?? error)]);
  }
}

function endingOf(
  { host, signal, journal, folder }: OpenRun,
  result: ScheduleResult | undefined,
  fault: unknown,
  { holds = [] }: Assessment,
): RunEnding {
  if (fault instanceof RouterError && !host.signal?.aborted) {
    return { status: 'failed', ...failure('configuration_error', fault.message) };
  }
  const paused = { status: 'paused', exit_code: PAUSED_EXIT_CODE, failure_kind: null } as const;
  if (holds.length > 0 && !(fault instanceof RouterError))
    return { ...paused, error: `Held. ${holds.map(({ message }) => message).join(' ')}` };
  // A cancellation may have cut short the saving of its work.
  if (result?.complete && !(fault instanceof RouterError))
    return { status: 'succeeded', exit_code: 0, failure_kind: null, error: null };
  if (!result || signal.aborted) return { status: 'interrupted', ...interruption(signal.reason) };
  if (result.failure)
    return {
      status: 'failed',
      ...result.failure,
      next_step: result.next ?? result.failure.next_step,
    };
  const { branch } = journal.state;
  const question = questionOf(journal.state);
  if (question !== undefined) return { ...paused, error: `An agent asks: ${question}` };
  const stages = result.paused.map(({ stage }) => `'${stage.id}'`).join(', ');
  const plans = folder.path(KEPT_PLANS);
  const onBranch = statOf(plans)
    ? ` The plan is in ${displayPath(plans, host.cwd)}, and the work so far is on the branch`
    : ' The plan and the work so far are on the branch';
  const where = branch === null ? '' : `${onBranch} ${branch}.`;
  return {
    ...paused,
    error: `Paused for approval before ${stages}.${where}`,
  };
}

function findingsOf(
  state: RunState,
  { status, failure_kind, next_step }: Pick<RunEnding, 'status' | 'failure_kind' | 'next_step'>,
  { outcome = 'unverified', ...found }: Assessment,
): Findings & Pick<RunEnding, 'outcome'> {
  const question = questionOf(state);
  if (status === 'succeeded')
    return { ...found, outcome, next_step: nextStepAfter(outcome, state, found.evidence) };
  if (status === 'paused' && question === undefined)
    return { ...found, outcome: outcome === 'held' ? outcome : null, next_step: 'approve' };
  if (status === 'paused')
    return { ...found, outcome: 'needs_answer', question, next_step: 'answer' };
  const next = next_step ?? (failure_kind === 'budget_exceeded' ? 'raise_budget' : 'resume');
  return {
    ...found,
    outcome: 'failed',
    question,
    next_step: state.workflow === null ? undefined : next,
  };
}

/** The Python release gave a tool test a manifest of its own shape, whose fields we keep. */
function toolTestFields({ journal, folder }: Uses<'journal' | 'folder'>): Partial<RunEnding> {
  const { command, attempts, user_prompt: prompt } = journal.state;
  const [attempt] = attempts;
  if (command !== 'tools test' || !attempt) return {};
  const [stdout, stderr] = [attempt.artifacts.stdout, attempt.artifacts.stderr].map((name) =>
    name === undefined ? '' : readExcerpt(folder.path(name), TOOL_TEST_BYTES),
  );
  const { exit_code: returncode, subprocess_seconds: duration_seconds } = attempt;
  const result = { command: attempt.command, returncode, stdout, stderr, duration_seconds };
  return { tool: attempt.tool, prompt, result };
}
