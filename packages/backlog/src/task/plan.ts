// A task's plan is in no commit, so a later run of the task gets it from an earlier run's folder.
import path from 'node:path';
import { occupant } from '@cli-router/git/internal';
import { replaceFile } from '@cli-router/store/internal';
import { readArtifact, readSavedRun } from '@cli-router/workflow/internal';
import { recordOf, type TaskUses } from './context.js';

interface WrittenPlan {
  /** Where the stage wrote it. */
  readonly planPath: string;
  /** The run's folder, and the artifact there that has the text. */
  readonly dir: string;
  readonly artifact: string;
}

/** The newest plan that a stage wrote in any of the task's runs. */
export function lastPlanOf(context: TaskUses<'backlog' | 'task'>): WrittenPlan | undefined {
  for (const run of recordOf(context).runs.toReversed()) {
    const dir = path.resolve(context.backlog.top, run.dir);
    const { plan_path: planPath, stages = [] } = readSavedRun(dir) ?? {};
    const artifact = stages.findLast(({ output_file }) => output_file && output_file === planPath)
      ?.artifacts?.extracted;
    if (planPath && artifact !== undefined) return { planPath, dir, artifact };
  }
  return undefined;
}

/** Puts the plan back in the worktree, since the stages that run again are told to read it. */
export function restorePlan(context: TaskUses<'backlog' | 'task' | 'worktree'>): void {
  const { worktree } = context;
  const plan = lastPlanOf(context);
  if (!plan) return;
  const file = path.resolve(worktree.place.cwd, plan.planPath);
  const name = path.relative(worktree.dir, file).replaceAll(path.sep, '/');
  if (name.startsWith('..') || occupant(worktree.dir, name) !== undefined) return;
  replaceFile(file, readArtifact(plan, plan.artifact, Infinity), { flush: false });
}
