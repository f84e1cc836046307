import type { Fallback, Stage } from '../config/types.js';
import { OPERATIONAL_KINDS } from '../vocabulary.js';
import { roleOf, type Route, type RouteContext } from './resolve.js';

/**
 * What may follow a stage's route: the nearest list, whole. The entry `auto` is still in it,
 * since what it stands for depends on what is installed.
 */
export function resolveFallbacks(
  stage: Stage,
  primary: Route,
  { config, workflow, fallbackFlag }: Omit<RouteContext, 'detect'>,
): readonly Fallback[] {
  if (stage.fallbacks.length > 0 || stage.neverFallsBack) return stage.fallbacks;
  const isDetected = primary.source === 'auto' && config.defaults.autoFallback;
  const shared =
    fallbackFlag?.map(onAnyFailure) ??
    workflow.fallbacks ??
    roleOf(stage, config).fallbacks ??
    config.defaults.fallbacks ??
    (isDetected ? [onAnyFailure('auto')] : []);
  // A list for many stages may well name the tool that has just failed this one.
  return shared.filter(
    ({ cli, model, effort }) => cli !== primary.tool.name || (model ?? effort) !== undefined,
  );
}

function onAnyFailure(cli: string): Fallback {
  return { cli, on: OPERATIONAL_KINDS };
}
