import { RouterError } from '@cli-router/core';
import type { PlannedStage } from '../events.js';
import { runReceipt, type Receipt } from '../receipt.js';
import { drive, type Standing } from '../schedule/drive.js';
import { rewind } from '../stage/fix-loop.js';
import { runStage } from '../stage/run-stage.js';
import { recordEnding } from './ending.js';
import { notify } from './on-finish.js';
import { recover } from './recover.js';
import type { Run } from './run.js';

type OnFault = (error: unknown) => void;

/** Runs the graph. However that ends, the agents are gone and the records say why. */
export async function execute(
  run: Run,
  { resumed, stop }: { readonly resumed: boolean; readonly stop: AbortController },
): Promise<Receipt> {
  const { ledger, reporter, folder } = run;
  const faults: unknown[] = [];
  const onFault: OnFault = (error) => {
    faults.push(error);
    stop.abort();
  };
  let standing: Standing | undefined;
  try {
    standing = await runGraph(run, resumed, onFault);
  } catch (error) {
    onFault(error);
  }
  await run.sites.close().catch(onFault);
  run.scratch.clear();

  const ending = recordEnding(run, standing, faults[0]);
  const { duration_seconds, usage } = ledger.manifest;
  reporter.emit({ event: 'workflow_finished', ...ending, duration_seconds, usage });
  const receipt = runReceipt(resumed ? 'resume' : run.command, ledger.manifest, folder.dir);
  await notify(run, receipt);
  // Anything but our own error is a bug, ours or a listener's, and must not pass for a result.
  for (const fault of faults) if (!(fault instanceof RouterError)) throw fault;
  return { ...receipt, warnings: ledger.manifest.warnings };
}

async function runGraph(run: Run, resumed: boolean, onFault: OnFault): Promise<Standing> {
  const { ledger, graph, jobs, signal } = run;
  const { workflow } = ledger.manifest;
  run.reporter.emit({
    event: 'workflow_started',
    workflow,
    run_dir: run.folder.dir,
    resumed,
    stages: planned(run),
  });
  if (resumed) run.scratch.clear();
  await run.sites.open(resumed);
  if (resumed) await recover(run);
  return drive({
    graph,
    jobs,
    signal,
    stopOnFailure: run.host.config.defaults.stopOnFailure,
    hasPassed: (node) => ledger.passed(node) !== undefined,
    rewind: (order) => rewind(run, order),
    runStage: (node) =>
      runStage(run, node).catch((error: unknown) => {
        onFault(error);
        return { type: 'interrupted' };
      }),
  });
}

function planned({ graph, routes, ledger }: Run): PlannedStage[] {
  return graph.nodes.map((node) => {
    const { name, labels, route } = routes.of(node).primary;
    return {
      key: node.key,
      tool: name,
      model: labels.model,
      effort: labels.effort,
      source: route.source,
      depends_on: node.after,
      finished: ledger.passed(node) !== undefined,
    };
  });
}
