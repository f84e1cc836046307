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
import { secondRequest, splitRequest } from './request.js';

export interface SplitOptions
  extends Host, Pick<RunSettings, 'route' | 'fallback' | 'waitForResetSeconds' | 'strict'> {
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
    const last = await runWorkflow({
      ...options,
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
