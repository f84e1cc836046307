import { findWork, stopWork, type RunWork, type Scope } from '@cli-router/background/internal';
import { RouterError } from '@cli-router/core/internal';
import { listProviders } from '@cli-router/workflow/internal';
import * as z from 'zod';
import { resultOf, STILL_RUNNING } from './results.js';
import { refuseRouterAgent, startOnce } from './start-once.js';
import { tool, type Tool } from './tool.js';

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
    const { run, isNew } = await startOnce({ type: 'ask', options: { ...scope, prompt, route } }, options);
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
