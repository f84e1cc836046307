import { setTimeout as sleep } from 'node:timers/promises';
import {
  detach,
  findWork,
  stopWork,
  waitFor,
  type RunWork,
  type Scope,
  type Start,
} from '@cli-router/background/internal';
import { digest, RouterError } from '@cli-router/core/internal';
import { isSupervised } from '@cli-router/engine/internal';
import {
  readLive,
  readStatus,
  recordOf,
  reportOnRun,
  runEnding,
} from '@cli-router/report/internal';
import { lock } from '@cli-router/store/internal';
import {
  createRedaction,
  listProviders,
  planLocksDir,
  readRunState,
  savedPrompt,
} from '@cli-router/workflow/internal';
import * as z from 'zod';
import { tool, type McpOptions, type Result, type Tool } from './tool.js';

const text = (description: string): z.ZodString =>
  z.string().regex(/\S/, 'must not be empty').describe(description);

const ROUTE = {
  cli: text("An agent from the providers tool; the project's default if left out").optional(),
  model: text("A model of that agent's").optional(),
  effort: text('Its reasoning effort, such as low or high').optional(),
};
const RUN_ID = { run_id: text('As ask or delegate returned it') };

const ask = tool({
  name: 'ask',
  description:
    'Get a second opinion from another coding agent, which can read this project but not change it. ' +
    'If it takes long, the result has status "running" and a run_id for wait.',
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: { prompt: text('The whole question: the agent sees none of this conversation'), ...ROUTE },
  async call({ prompt, ...route }, { options, scope, signal, isCancelled }) {
    refuseWriter(scope, route.cli);
    const { run, isNew } = await startOnce(
      { type: 'ask', options: { ...scope, prompt, route } },
      options,
    );
    const result = await resultOf(scope, run, signal);
    // The client will never learn this run's id, so nobody could use the answer or stop the spending.
    if (isNew && isCancelled() && result.status === 'running') await stopWork(run);
    return result;
  },
});

const delegate = tool({
  name: 'delegate',
  description:
    "Have another coding agent make a change on a new git branch, with the project's checks. " +
    'The checkout is not touched. Returns a run_id at once; call wait with it.',
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  input: {
    prompt: text('The whole task: the agent sees none of this conversation'),
    ...ROUTE,
    workflow: text("A workflow of the project's config").optional(),
  },
  async call({ prompt, workflow, ...route }, { options, scope }) {
    const request = { ...scope, prompt, workflow, route, worktree: true };
    const { run } = await startOnce({ type: 'run', options: request }, options);
    return { run_id: run.id, status: 'running', note: STILL_RUNNING };
  },
});

const wait = tool({
  name: 'wait',
  description:
    "Get a run's outcome, answer, changed files, checks, cautions and branch. Only the outcome " +
    '"verified" means that checks passed. While status is "running", call it again.',
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: RUN_ID,
  call: ({ run_id }, { scope, signal }) => resultOf(scope, findRun(scope, run_id), signal),
});

const stop = tool({
  name: 'stop',
  description: 'End a run and its agents. The user can resume it.',
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
  input: RUN_ID,
  async call({ run_id }, { options, scope, signal }) {
    refuseRouterAgent(options);
    const run = findRun(scope, run_id);
    const result = resultOf(scope, run, signal);
    await Promise.race([stopWork(run), result]);
    return result;
  },
});

const providers = tool({
  name: 'providers',
  description: 'List the agents that are installed, and the tools and workflows of this project.',
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: {},
  call: (_input, { scope }) =>
    Promise.resolve({
      providers: listProviders(scope, { all: true })
        .filter(({ path, detected, name }) => path && (detected || scope.config.tools.has(name)))
        .map(({ name, title, models, efforts, supports }) => ({
          name,
          title,
          models,
          efforts,
          read_only: supports.readOnly,
        })),
      tools: [...scope.config.tools.keys()],
      workflows: [...scope.config.workflows.keys()],
    }),
});

export function toolsFor(readOnly = false): Tool[] {
  return [ask, ...(readOnly ? [] : [delegate]), wait, stop, providers];
}

function findRun(scope: Scope, id: string): RunWork {
  const work = findWork(scope, id);
  if (work.kind === 'run') return work;
  throw new RouterError('usage', `${work.id} is a backlog, not a run.`);
}

/** `ask` works in the checkout, so its agent must be one that can be kept from writing. */
function refuseWriter(scope: Scope, cli: string | undefined): void {
  const provider = listProviders(scope, { all: true }).find(({ name }) => name === cli);
  if (!provider || provider.supports.readOnly || scope.config.tools.has(provider.name)) return;
  throw new RouterError('usage', `${provider.name} has no read-only mode. Ask another agent.`);
}

const STILL_RUNNING = 'It is still running. Call wait with this run_id.';

/** How a run ended; or, once `signal` aborts, what it is doing. */
async function resultOf(scope: Scope, run: RunWork, signal: AbortSignal): Promise<Result> {
  const receipt = await waitFor(run, { signal });
  const { run_id, status, outcome, answer, question, error, cautions, warnings, usage } = receipt;
  if (status === 'running') {
    const doing = readLive(run)?.runs.flatMap(({ stages }) => stages) ?? [];
    return { run_id, status, doing, usage, note: STILL_RUNNING };
  }
  const report = await reportOnRun(scope, recordOf(receipt), { brief: true });
  const ending = runEnding(report);
  const [advice] = ending.advice;
  return {
    run_id,
    status,
    outcome,
    answer,
    question,
    error,
    cautions,
    warnings,
    tool: receipt.stages.at(-1)?.tool ?? null,
    changed_files: receipt.changes?.files ?? null,
    checks: report.tasks.flatMap(({ checks }) => checks),
    evidence: ending.evidence ?? null,
    holds: receipt.holds,
    branch: report.branch,
    usage: report.usage,
    next_step: advice?.step ?? null,
    next_command: advice?.command ?? null,
  };
}

const RETRY_MS = 100;

type Request = Extract<Start, { type: 'run' | 'ask' }>;

/** Agents that could start agents would spend without end, out of any budget's sight. */
function refuseRouterAgent({ env }: McpOptions): void {
  if (!isSupervised(env)) return;
  const message =
    'CLI-Router started you, so you cannot start or stop other agents. Do the work yourself.';
  throw new RouterError('usage', message);
}

/**
 * Starts a detached run, unless the same one is live. A client may repeat a call that it thinks
 * has timed out, even to a new server, so the records are asked and not this process's memory.
 */
async function startOnce(
  request: Request,
  options: McpOptions,
): Promise<{ readonly run: RunWork; readonly isNew: boolean }> {
  refuseRouterAgent(options);
  const wanted = signatureOf(request);
  const mine = { runId: '', resources: [digest(wanted)] };
  for (;;) {
    const held = await lock(planLocksDir(options), mine);
    if ('rival' in held) {
      await sleep(RETRY_MS);
      continue;
    }
    try {
      const { live } = await readStatus(request.options);
      const twin = live.find(({ kind, dir }) => kind === 'run' && signatureAt(dir) === wanted);
      const { id, dir } = twin ?? (await detach(request, { routerFile: options.routerFile }));
      return { run: { kind: 'run', id, dir }, isNew: twin === undefined };
    } finally {
      held.release();
    }
  }
}

function signatureOf({ type, options }: Request): string {
  const { config, env, prompt = '', route: { cli, model, effort } = {} } = options;
  const workflow = type === 'run' ? (options.workflow ?? 'default') : undefined;
  return JSON.stringify([workflow, createRedaction(config, env)(prompt), cli, model, effort]);
}

function signatureAt(dir: string): string | undefined {
  const state = readRunState(dir);
  const isAsk = state?.command === 'ask';
  if (!state || (!isAsk && state.branch === null)) return undefined;
  const { cli, model, effort } = state.request.route;
  const workflow = isAsk ? undefined : state.workflow;
  return JSON.stringify([workflow, savedPrompt(dir, state), cli, model, effort]);
}
