import { RouterError } from '@cli-router/core/internal';
import { recordChanges } from '../attempt/changes.js';
import { recordOfKilled } from '../attempt/reread.js';
import { warnOfUnseenCost } from '../attempt/run-attempt.js';
import { commandChecks } from '../checks/inspect.js';
import { isLeftOut, leftOutWarning } from '../checks/left-out.js';
import { assess } from '../outcome/assess.js';
import { runRace } from '../race/run-race.js';
import { quietly } from '../records/quietly.js';
import { runReceipt, type Receipt } from '../records/receipt.js';
import { drive, type ScheduleResult } from '../schedule/drive.js';
import { rewind } from '../stage/fix-loop.js';
import { runStage } from '../stage/run-stage.js';
import { manifestOf } from '../state/manifest.js';
import { isAttemptOf, isSameAttempt, keyOf, passedAttempt } from '../state/run-state.js';
import type { OpenRun } from './context.js';
import { recordEnding } from './ending.js';
import { Notifier, notifyOfEnd } from './notifier.js';
import { runOnFinish } from './on-finish.js';

/** Runs the graph. However that ends, the agents are gone and the records say why. */
export async function execute(run: OpenRun): Promise<Receipt> {
  const { journal, folder, onFault } = run;
  const result = await runGraph(run).catch((error: unknown) => {
    onFault(error);
    return undefined;
  });
  const isComplete = result?.complete === true && run.faults.length === 0;
  // Trouble here makes a success unproven, but must not hide why a run failed.
  const assessment = await assess(run, isComplete).catch((error: unknown) => {
    if (isComplete || !(error instanceof RouterError)) onFault(error);
    return {};
  });
  await run.workspaces.close().catch(onFault);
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
