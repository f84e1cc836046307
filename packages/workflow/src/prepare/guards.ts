import type { Config, Stage } from '@cli-router/core/internal';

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
