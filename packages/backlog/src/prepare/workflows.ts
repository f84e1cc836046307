import { dollarsOf, readOptions, RouterError, RUN_SETTINGS } from '@cli-router/core/internal';
import {
  commandChecks,
  findProjectCommands,
  mayChangeOf,
  prepareRun,
  previewRun,
  type CommandCheck,
  type Preview,
  type RunCommands,
  type RunOptions,
} from '@cli-router/workflow/internal';
import type { ProjectCheck } from '@cli-router/store/internal';
import type { TaskHead } from '../tasks/task.js';
import type { BacklogOptions, BacklogSettings } from './options.js';

type Request = Pick<BacklogOptions, 'cwd' | 'env' | 'config' | 'route'> & BacklogSettings;

/** What a task's run would be. */
export interface TaskPlan extends Omit<Preview, keyof RunCommands> {
  readonly sourcedChecks: RunCommands['checks'];
  /** Each distinct command once. */
  readonly checks: readonly CommandCheck[];
  /** What the config's `may_change` allows. */
  readonly mayChange: readonly string[];
  /** The ids of the stages that have a fix loop. */
  readonly looped: readonly string[];
}

/** Resolves tasks to runs. Most tasks of a backlog resolve alike, so each kind is resolved once. */
export class TaskWorkflows {
  readonly #options: Request;
  readonly #plans = new Map<string, TaskPlan>();
  #projectChecks: readonly ProjectCheck[];

  constructor(options: Request) {
    this.#options = options;
    this.#projectChecks = findProjectCommands(options.cwd).checks;
  }

  /** No task is held to this check of the project's from now on. */
  leaveOut(command: string): void {
    this.#projectChecks = this.#projectChecks.filter((check) => check.command !== command);
    this.#plans.clear();
  }

  /** What both starting and resuming its run are given. */
  runOptions({ route, role, workflow }: Pick<TaskHead, 'route' | 'role' | 'workflow'>): RunOptions {
    const options = this.#options;
    const { cwd, env, config } = options;
    return {
      ...readOptions(RUN_SETTINGS, { ...options, budget: dollarsOf(options.budget) }),
      // These two are the whole backlog's.
      jobs: undefined,
      waitForResetSeconds: undefined,
      unattended: true,
      cwd,
      env,
      // The config is already the one to use, so a resume must not go back to the file.
      config: {
        ...config,
        discovered: false,
        defaults: { ...config.defaults, onFinish: undefined, notify: [] },
      },
      projectChecks: this.#projectChecks,
      route: options.route,
      editRoute: { ...route, role },
      workflow: workflow ?? options.workflow,
      stages: workflow === undefined ? options.stages : undefined,
    };
  }

  /** @throws {RouterError} if its run would be refused. */
  planOf(task: Pick<TaskHead, 'route' | 'role' | 'workflow'>): TaskPlan {
    const key = JSON.stringify([task.route, task.role, task.workflow]);
    const plan = this.#plans.get(key) ?? this.#resolve(this.runOptions(task));
    this.#plans.set(key, plan);
    return plan;
  }

  #resolve(options: RunOptions): TaskPlan {
    const preview = previewRun(options);
    const stages = prepareRun(options).graph.nodes.map(({ stage }) => stage);
    const gated = stages.find(({ approve }) => approve);
    if (gated && !options.approveAll) {
      const why = 'and nobody is there to give it in a backlog. Approve in advance with --yes';
      throw new RouterError('usage', `The stage '${gated.id}' waits for approval, ${why}.`);
    }
    const looped = stages.filter(({ onReject }) => onReject).map(({ id }) => id);
    return {
      ...preview,
      sourcedChecks: preview.checks,
      checks: commandChecks(stages),
      mayChange: mayChangeOf(stages, options.config),
      looped,
    };
  }
}
