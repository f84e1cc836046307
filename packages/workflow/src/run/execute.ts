import { RouterError } from '@cli-router/core';
import { readExcerpt, timestamp, type Manifest } from '@cli-router/store';
import type { PlannedStage } from '../events.js';
import { runReceipt, type Receipt } from '../receipt.js';
import { drive, type Standing } from '../schedule/drive.js';
import { rewind } from '../stage/fix-loop.js';
import { runStage } from '../stage/run-stage.js';
import { failure, interruption, PAUSED_EXIT_CODE, type Failure } from './failure.js';
import { recover } from './recover.js';
import type { Run } from './run.js';
import { runShell, shellFailure } from './shell.js';

const ON_FINISH_SECONDS = 60;
const TOOL_TEST_BYTES = 64_000;

type Ending = Pick<Manifest, 'status' | 'failure_kind' | 'error'> & { readonly exit_code: number };

/** Runs the graph. However that ends, the agents are gone and the records say why. */
export async function execute(
  run: Run,
  { resumed, stop }: { readonly resumed: boolean; readonly stop: AbortController },
): Promise<Receipt> {
  const { ledger, reporter, folder, graph } = run;
  const faults: unknown[] = [];
  const fault = (error: unknown): undefined => {
    faults.push(error);
    stop.abort();
    return undefined;
  };
  const standing = await (async () => {
    const { workflow } = ledger.manifest;
    reporter.emit({
      event: 'workflow_started',
      workflow,
      run_dir: folder.dir,
      resumed,
      stages: planned(run),
    });
    if (resumed) run.scratch.clear();
    await run.sites.open();
    if (resumed) await recover(run);
    return drive({
      graph,
      jobs: run.jobs,
      stopOnFailure: run.host.config.defaults.stopOnFailure,
      signal: run.signal,
      hasPassed: (node) => ledger.passed(node) !== undefined,
      runStage: (node) =>
        runStage(run, node).catch((error: unknown) => fault(error) ?? { type: 'interrupted' }),
      rewind: (rejections) => rewind(run, rejections),
    });
  })().catch(fault);
  await run.sites.close().catch(fault);
  run.scratch.clear();

  const conclude = (): Ending => {
    const ending = endingOf(run, standing, faults[0]);
    const error = ending.error && run.secrets.redact(ending.error);
    ledger.update({ ...ending, error, finished_at: timestamp(), ...toolTestFields(run) });
    return { ...ending, error };
  };
  let ending = conclude();
  try {
    ledger.save();
  } catch (error) {
    fault(error);
    ending = conclude();
  }
  const { status, exit_code, error } = ending;
  const { duration_seconds, usage } = ledger.manifest;
  reporter.emit({ event: 'workflow_finished', status, exit_code, error, duration_seconds, usage });
  const receipt = runReceipt(resumed ? 'resume' : run.command, ledger.manifest, folder.dir);
  await notify(run, receipt);
  const bug = faults.findIndex((thrown) => !(thrown instanceof RouterError));
  if (bug >= 0) throw faults[bug];
  return { ...receipt, warnings: ledger.manifest.warnings };
}

function planned({ graph, routes, ledger }: Run): PlannedStage[] {
  return graph.nodes.map((node) => {
    const { name, labels, route } = routes.of(node).primary;
    const { model, effort } = labels;
    const finished = ledger.passed(node) !== undefined;
    return {
      key: node.key,
      tool: name,
      model,
      effort,
      source: route.source,
      depends_on: node.after,
      finished,
    };
  });
}

function endingOf(run: Run, standing: Standing | undefined, fault: unknown): Ending {
  const failed = (reason: Failure): Ending => ({ status: 'failed', ...reason });
  if (fault instanceof RouterError && !run.host.signal?.aborted) {
    return failed(failure('configuration_error', fault.message));
  }
  if (standing?.complete)
    return { status: 'succeeded', exit_code: 0, failure_kind: null, error: null };
  if (!standing || run.signal.aborted)
    return { status: 'interrupted', ...interruption(run.signal.reason) };
  if (standing.failure) return failed(standing.failure);
  const stages = standing.paused.map(({ stage }) => `'${stage.id}'`).join(', ');
  return {
    status: 'paused',
    exit_code: PAUSED_EXIT_CODE,
    failure_kind: null,
    error: `Paused for approval before ${stages}. To go on: cli-router resume ${run.folder.id} --approve`,
  };
}

/** The Python release gave a tool test a manifest of its own shape, whose fields we keep. */
function toolTestFields({ command, ledger, folder }: Run): Partial<Manifest> {
  const { stages, user_prompt: prompt } = ledger.manifest;
  const [attempt] = stages;
  if (command !== 'tools test' || !attempt) return {};
  const [stdout, stderr] = [attempt.artifacts.stdout, attempt.artifacts.stderr].map((name) =>
    name === undefined ? '' : readExcerpt(folder.path(name), TOOL_TEST_BYTES),
  );
  const { exit_code: returncode, subprocess_seconds: duration_seconds } = attempt;
  const result = { command: attempt.command, returncode, stdout, stderr, duration_seconds };
  return { tool: attempt.tool, prompt, result };
}

async function notify(run: Run, receipt: Receipt): Promise<void> {
  const { onFinish } = run.host.config.defaults;
  if (onFinish === undefined || run.command === 'tools test') return;
  try {
    const output = run.folder.name(['on_finish'], '.log');
    const request = { cwd: run.host.cwd, timeoutSeconds: ON_FINISH_SECONDS, output };
    const failed = shellFailure(
      await runShell(run, onFinish, { ...request, input: `${JSON.stringify(receipt)}\n` }),
    );
    if (failed) run.reporter.warn(`on_finish ${failed}; its output is in ${output}`);
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    run.reporter.warn(`on_finish did not run. ${error.message}`);
  }
}
