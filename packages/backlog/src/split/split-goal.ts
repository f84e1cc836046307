import fs from 'node:fs';
import {
  displayPath,
  findWorkflow,
  isMapping,
  parseConfig,
  resolvePath,
  RouterError,
  sumUsage,
  type Config,
  type Place,
  type RouteHints,
} from '@cli-router/core/internal';
import { replaceFile } from '@cli-router/store/internal';
import {
  listProviders,
  readArtifact,
  runWorkflow,
  type Host,
  type Receipt,
  type RunSettings,
} from '@cli-router/workflow/internal';
import { backlogConfig } from '../prepare/config.js';
import { TaskWorkflows } from '../prepare/workflows.js';
import { MOST_BYTES } from '../tasks/limits.js';
import { parseTasks } from '../tasks/parse.js';
import { headOfTask, type TaskHead } from '../tasks/task.js';

export interface SplitOptions
  extends
    Host,
    Pick<
      RunSettings,
      'route' | 'fallback' | 'waitForResetSeconds' | 'strict' | 'noSandbox' | 'budget'
    > {
  readonly goal: string;
  /** `TASKS.md` by default. */
  readonly output?: string | undefined;
  /** Replaces that file if it exists. */
  readonly force?: boolean | undefined;
}

/** The receipt of the planner's last run, with the usage of both. */
export interface SplitReceipt extends Receipt {
  /** `null` if none was written. */
  readonly task_file: string | null;
  readonly tasks: readonly TaskHead[];
}

const UNUSABLE_EXIT_CODE = 3;

/**
 * Has a read-only planner write a task file. An answer that is not one goes back once, with the reason.
 * @throws {RouterError} if the file exists, or the planner's run is refused.
 */
export async function splitGoal(options: SplitOptions): Promise<SplitReceipt> {
  const { goal, output = 'TASKS.md', force, cwd } = options;
  const file = resolvePath(output, options);
  const requireFree = (more = ''): void => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory())
      throw new RouterError('usage', `${displayPath(file, cwd)} is a folder.`);
    if (stats && !force)
      throw new RouterError(
        'usage',
        `${displayPath(file, cwd)} exists. Name another file with --output, or replace it with --force.${more}`,
      );
  };
  if (goal.trim() === '') throw new RouterError('usage', 'The goal is empty.');
  requireFree();
  const config = backlogConfig(options);
  const workflows = new TaskWorkflows({ ...options, config, approveAll: true });
  const planner = withPlanner(
    {
      ...config,
      defaults: { ...config.defaults, onFinish: undefined, notify: [], briefing: false },
    },
    options.route,
  );
  const request = splitRequest(goal, usableRoutes({ ...options, config }, workflows));

  const receipts: Receipt[] = [];
  for (let prompt = request; ;) {
    const spent = sumUsage(receipts.map(({ usage }) => usage)).cost_usd ?? 0;
    const last = await runWorkflow({
      ...options,
      budget: options.budget && Math.max(options.budget - spent, 0),
      config: planner,
      workflow: SPLIT_WORKFLOW,
      prompt,
    });
    receipts.push(last);
    const receipt = {
      ...last,
      command: 'split',
      usage: sumUsage(receipts.map(({ usage }) => usage)),
      task_file: null,
      tasks: [],
    };
    if (last.status !== 'succeeded') return receipt;
    const answer = last.stages.at(-1)?.artifacts.extracted ?? '';
    const text = withoutFence(readArtifact({ dir: last.run_dir ?? '' }, answer, MOST_BYTES));
    const read = await readAnswer(text, workflows);
    if (typeof read !== 'string') {
      requireFree(` The tasks are in ${answer}`);
      replaceFile(file, text);
      return { ...receipt, task_file: file, tasks: read };
    }
    if (receipts.length > 1) {
      const error = `The planner's answer, in ${displayPath(answer, cwd)}, is no task file: ${read}`;
      return {
        ...receipt,
        status: 'failed',
        outcome: 'failed',
        overall_outcome: 'failed',
        failure_kind: 'extraction_failed',
        exit_code: UNUSABLE_EXIT_CODE,
        error,
      };
    }
    prompt = secondRequest(request, text, read);
  }
}

/** Its tasks, or what is wrong with it. */
async function readAnswer(text: string, workflows: TaskWorkflows): Promise<TaskHead[] | string> {
  try {
    const { tasks, warnings } = await parseTasks(text, { name: 'the answer' });
    for (const task of tasks) workflows.planOf(task);
    if (!tasks.some(({ status }) => status === 'open')) return 'it has no open task.';
    return warnings[0] ?? tasks.map(headOfTask);
  } catch (error) {
    if (error instanceof RouterError) return error.message;
    throw error;
  }
}

/** Models wrap a file in a fence, and say a word around that, however they are asked. */
function withoutFence(answer: string): string {
  const [, before = '', , fenced] =
    /^([^]*?)^(`{3,}|~{3,})(?:markdown|md)?[ \t]*\r?\n([^]*)\n\2[ \t]*\r?$/m.exec(answer) ?? [];
  return `${(fenced === undefined || before.includes('[ ]') || !fenced.includes('[ ]') ? answer : fenced).trim()}\n`;
}

const SPLIT_WORKFLOW = 'split';

/** A config with one more workflow: a read-only stage, routed as the default workflow's planner or first stage is. */
function withPlanner(config: Config, flags: RouteHints | undefined): Config {
  const stages = [
    { id: 'planner', access: 'read-only', updates_plan: false, input_template: '{user_prompt}' },
  ];
  const bare = findWorkflow(
    parseConfig(JSON.stringify({ workflows: { [SPLIT_WORKFLOW]: { stages } } }), 'split'),
    SPLIT_WORKFLOW,
  );
  const usual = config.workflows.get('default');
  const model = usual?.stages.find(({ id }) => id === 'planner') ?? usual?.stages[0];
  const routing = model && {
    role: model.role,
    fallbacks: model.fallbacks,
    pin: flags?.cli === undefined ? model.pin : {},
  };
  const workflow = {
    ...usual,
    name: bare.name,
    route: usual?.route ?? {},
    stages: bare.stages.map((stage) => ({ ...stage, ...routing })),
  };
  return { ...config, workflows: new Map(config.workflows).set(SPLIT_WORKFLOW, workflow) };
}

/** The tools and installed providers on which a task could run. */
function usableRoutes(
  place: Place & { readonly config: Config },
  workflows: TaskWorkflows,
): string[] {
  const installed = listProviders(place)
    .filter((provider) => provider.detected && provider.path !== undefined)
    .map(({ name }) => name);
  const own = place.config.layers.flatMap(({ text, values }) =>
    text !== undefined && isMapping(values.tools) ? Object.keys(values.tools) : [],
  );
  return [...new Set([...own, ...installed])].filter((cli) => {
    try {
      return Boolean(workflows.planOf({ route: { cli } }));
    } catch (error) {
      if (error instanceof RouterError) return false;
      throw error;
    }
  });
}

/** What the planner is asked. `routes` are the names that a task may give as its `cli`. */
function splitRequest(goal: string, routes: readonly string[]): string {
  const routing =
    routes.length > 1
      ? `- Only where you see a reason, add a nested item "- cli: NAME" to choose the agent for a task. The names are: ${routes.join(', ')}.\n`
      : '';
  return `Split this goal into tasks for coding agents. Read the project as you need, and change nothing.

## The goal

${goal}

## The tasks

Each task is given to an agent that sees no other task's detail and cannot ask you anything. It lands as one commit, if the project's checks pass.

- Make each task small enough for one sitting, and complete: it changes files, brings its own tests, and leaves the checks passing. No task only investigates, verifies or commits.
- Under each, say which files it concerns, and how to tell that it is done.
- Number them T001, T002 and so on, in the order in which to do them.
- If a task needs another's work, add a nested item "- depends_on: T001, T002". If it needs none, add "- depends_on: none", and it may run at the same time as others.
${routing}
## Your answer

Answer with the task file alone, in Markdown and with no code fence around it, in this form:

# A title for the goal

What every task needs to know.

- [ ] T001 A title that suits a commit
  - What to do, and how to tell that it is done.
  - depends_on: none
- [ ] T002 Another title
  - What to do.
  - depends_on: T001`;
}

function secondRequest(first: string, answer: string, problem: string): string {
  return `${first}

## Your last answer

It could not be used: ${problem}

Give the whole task file again, put right. This is what you answered:

${answer}`;
}
