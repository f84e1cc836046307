import { setMaxListeners } from 'node:events';
import {
  displayPath,
  eitherSignal,
  enforceStrict,
  Mutex,
  RouterError,
} from '@cli-router/core/internal';
import { createSupervisor, type SandboxName } from '@cli-router/engine/internal';
import { lock, markActive, rememberProject, type RunFolder } from '@cli-router/store/internal';
import { Spending } from '../context/spending.js';
import { UNATTENDED_WAIT_SECONDS, WaitBudget } from '../options/wait-budget.js';
import { plansInUse } from '../prepare/plan-file.js';
import type { PreparedRun } from '../prepare/prepared-run.js';
import type { Resumable } from '../prepare/resumable.js';
import { announcer } from '../records/announce.js';
import { planLocksDir } from '../records/lock.js';
import { ManifestView } from '../records/manifest-view.js';
import type { Receipt } from '../records/receipt.js';
import { openRemote } from '../records/remote.js';
import { RunJournal } from '../records/run-journal.js';
import { Scratch } from '../records/scratch.js';
import { stopwatch } from '../records/stopwatch.js';
import { sandboxFor } from '../sandbox/choose.js';
import { withFacts, type LaterFact } from '../state/fold.js';
import type { RunState } from '../state/run-state.js';
import { RunVerifier } from '../verify/run-verifier.js';
import { usedWorktrees } from '../workspace/folders.js';
import { chooseIsolation } from '../workspace/isolation.js';
import { learnSecrets } from '../workspace/secrets.js';
import { Workspaces } from '../workspace/workspaces.js';
import { execute } from './execute.js';
import { openingFact } from './opening.js';

/** A saved run, and what its resume records before it goes on, such as an approval. */
export interface Earlier extends Resumable {
  readonly facts: readonly LaterFact[];
}

/** Takes what a run needs, runs it, and lets go. The caller holds the folder's lock. */
export async function openRun(
  request: PreparedRun,
  folder: RunFolder,
  earlier?: Earlier,
): Promise<Receipt> {
  const remote = openRemote(request.host, folder.dir);
  const prepared = { ...request, host: remote.host };
  const { host, settings, secrets } = prepared;
  const supervisor = createSupervisor();
  const elapsed = stopwatch();
  const releases = [remote.close, () => supervisor.close()];
  try {
    const sandbox = await sandboxOf(prepared, earlier?.state);
    const hadWorktrees = earlier !== undefined && usedWorktrees(folder.dir, earlier.state);
    const isolation = await chooseIsolation(prepared, supervisor, hadWorktrees);
    if (isolation.repository) await learnSecrets(secrets, isolation.repository, host);
    const warnings = [...prepared.warnings, ...isolation.warnings];
    enforceStrict(settings.strict, warnings);
    releases.push(await lockPlans(prepared, folder.id, (warning) => warnings.push(warning)));

    const stop = new AbortController();
    const faults = Array<unknown>();
    const onFault = (error: unknown): void => {
      faults.push(error);
      stop.abort();
    };
    const signal = eitherSignal(stop.signal, host.signal);
    setMaxListeners(0, signal);

    const journalled = earlier?.imported ? undefined : earlier?.state;
    const journal = new RunJournal(folder, journalled, (text) => secrets.redact(text));
    releases.push(() => journal.close());
    markActive(folder.dir, host);
    if (!host.workspace) rememberProject(host.config, host);
    releases.push(() => markActive(folder.dir, host));
    if (earlier?.imported) journal.record(earlier.imported);
    const manifest = new ManifestView(folder);
    releases.push(() => manifest.write());
    journal.listen((entry, state) => manifest.see(entry, state));
    journal.listen(announcer(host, folder, onFault));

    const ahead = earlier && withFacts(earlier.state, earlier.facts);
    journal.record(
      openingFact(prepared, folder, { supervisor: supervisor.id, warnings, sandbox }, ahead),
    );
    for (const fact of earlier?.facts ?? []) journal.record(fact);

    const parts = {
      ...prepared,
      folder,
      scratch: new Scratch(folder),
      journal,
      spending: new Spending(prepared.budget, host, journal),
      supervisor,
      signal,
    };
    const workspaces = new Workspaces(parts, isolation);
    return await execute({
      ...parts,
      jobs: isolation.jobs,
      workspaces,
      verifier: new RunVerifier({ ...parts, workspaces }),
      waitBudget: host.waitBudget ?? new WaitBudget(secondsToWait(prepared)),
      questions: new Mutex(),
      resumed: earlier !== undefined,
      faults,
      onFault,
      elapsed,
    });
  } finally {
    for (const release of releases.reverse()) release();
  }
}

/**
 * What confines the run; `undefined` if a part of it has run unconfined.
 * @throws {RouterError} if it must be confined, and cannot be.
 */
async function sandboxOf(
  { host, graph, routes }: PreparedRun,
  earlier: RunState | undefined,
): Promise<SandboxName | undefined> {
  const tools = graph.nodes.map((node) => routes.of(node).primary.route.tool);
  const sandbox = await sandboxFor(
    host,
    tools.find(({ kind }) => kind === 'provider'),
  );
  return earlier && !earlier.request.sandbox ? undefined : sandbox?.name;
}

function secondsToWait({ host, settings }: PreparedRun): number {
  const unset = host.unattended ? UNATTENDED_WAIT_SECONDS : 0;
  return settings.waitForResetSeconds ?? (host.config.defaults.waitForResetSeconds || unset);
}

/**
 * Keeps other runs off the plan files that this one uses in the checkout. Returns the release.
 * @throws {RouterError} if a live run is using one.
 */
async function lockPlans(
  prepared: PreparedRun,
  runId: string,
  warn: (warning: string) => void,
): Promise<() => void> {
  const { host, onBranch } = prepared;
  const resources = onBranch || host.workspace ? [] : plansInUse(prepared);
  if (resources.length === 0) return () => undefined;
  const result = await lock(planLocksDir(host), { runId, resources }).catch((error: unknown) => {
    if (!(error instanceof RouterError)) throw error;
    warn(`other runs cannot see that this one uses the plan file. ${error.message}`);
    return { release: () => undefined };
  });
  if ('release' in result) return result.release;
  const file = resources.find((name) => result.rival.resources.includes(name)) ?? '';
  throw new RouterError(
    'busy',
    `Run ${result.rival.runId} is using ${displayPath(file, host.cwd)}. Wait for it, or give this run a tree of its own with --worktree.`,
  );
}
