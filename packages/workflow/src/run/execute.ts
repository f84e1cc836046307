import { RouterError } from '@cli-router/core/internal';
import { assess } from '../outcome/assess.js';
import { runRace } from '../race/run-race.js';
import { quietly } from '../records/quietly.js';
import { drive, type ScheduleResult } from '../schedule/drive.js';
import { rewind } from '../stage/fix-loop.js';
import { runStage } from '../stage/run-stage.js';
import { manifestOf } from '../state/manifest.js';
import { runReceipt, type Receipt } from '../records/receipt.js';
import { passedAttempt } from '../state/run-state.js';
import { runBaseline } from './baseline.js';
import type { OpenRun } from './context.js';
import { recordEnding } from './ending.js';
import { Notifier, notifyOfEnd } from './notifier.js';
import { runOnFinish } from './on-finish.js';
import { recover } from './recover.js';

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
