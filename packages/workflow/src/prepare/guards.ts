import {
  commandCheck,
  DEFAULT_ROUNDS,
  type Config,
  type Selection,
  type Stage,
  type Workflow,
} from '@cli-router/core/internal';
import { withLastEdit } from './last-edit.js';

export function isReviewer({ role, checks }: Stage): boolean {
  return role === 'reviewer' || checks.some(({ type }) => type === 'verdict');
}

/** A read-only stage may change nothing at all, which has a guard of its own. */
export function protectedGlobs(stage: Stage, { defaults }: Config): readonly string[] {
  return stage.access === 'edit' ? (stage.protect ?? defaults.protect) : [];
}

/** Whether the stage's guards need to know what each of its attempts changed. */
export function isGuarded(stage: Stage, config: Config): boolean {
  const mustChange = stage.checks.some(({ type }) => type === 'changed');
  return mustChange || protectedGlobs(stage, config).length > 0;
}

/**
 * The workflow with `--check`'s commands on the last edit stage that will run, in a fix loop.
 * @throws {RouterError} if no edit stage will.
 */
export function withChecks(
  workflow: Workflow,
  selection: Selection,
  commands: readonly string[] = [],
): Workflow {
  if (commands.length === 0) return workflow;
  return withLastEdit(workflow, selection, 'A check', ({ id, checks, onReject }) => {
    const isNew = (command: string): boolean =>
      !checks.some((check) => check.type === 'command' && check.command === command);
    const added = [...new Set(commands)].filter(isNew).map((line) => commandCheck(line));
    return {
      checks: [...checks, ...added],
      onReject: onReject ?? { retryFrom: id, maxRounds: DEFAULT_ROUNDS, escalate: [] },
    };
  });
}
