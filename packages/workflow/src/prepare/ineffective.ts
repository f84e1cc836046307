import { didYouMean, normaliseHints } from '@cli-router/core/internal';
import type { PreparedRun } from './prepared-run.js';
import { tellsSpending } from './prepared-route.js';

/** Warnings about what the user asked for, and will not get. */
export function ineffectiveSettings(prepared: PreparedRun): string[] {
  return [blindBudget, blindReserve, idleRestore, unusedFlags, unusedFallbacks, unusedVars].flatMap(
    (find) => find(prepared),
  );
}

function blindBudget({ budget, routes }: PreparedRun): string[] {
  return (budget === undefined ? [] : routes.all())
    .filter((route) => !tellsSpending(route))
    .map(({ name }) => `the budget cannot see ${name}, which reports neither tokens nor cost`);
}

function blindReserve({ host, settings, routes }: PreparedRun): string[] {
  const reserve = settings.reserve ?? (host.unattended && host.config.defaults.reserve);
  return (reserve ? routes.all() : [])
    .filter(({ provider }) => !provider?.tellsQuota)
    .map(({ name }) => `no reserve is kept of ${name}, whose quota is unknown`);
}

function idleRestore({ graph, host }: PreparedRun): string[] {
  const { onFallback, trackChanges } = host.config.defaults;
  const restores = graph.nodes.some(({ stage }) => (stage.onFallback ?? onFallback) === 'restore');
  return restores && !trackChanges
    ? ["'on_fallback: restore' has no effect without 'track_changes: true'"]
    : [];
}

function unusedFlags({ graph, routes, settings }: PreparedRun): string[] {
  const taken = graph.nodes.map((node) => routes.of(node).primary.route);
  return (['cli', 'model', 'effort'] as const).flatMap((field) => {
    const wanted = normaliseHints(settings.route ?? {})[field];
    const isTaken = taken.some(
      (route) => (field === 'cli' ? route.tool.name : route[field]) === wanted,
    );
    return wanted === undefined || isTaken
      ? []
      : `--${field} ${wanted} has no effect: every stage pins its own route`;
  });
}

function unusedFallbacks({ graph, settings }: PreparedRun): string[] {
  const isTaken = graph.nodes.some(({ stage }) => !stage.fallbacks.length && !stage.neverFallsBack);
  return settings.fallback && !isTaken
    ? ["--fallback has no effect: every stage has its own 'fallback_tools'"]
    : [];
}

function unusedVars({ routes, settings }: PreparedRun): string[] {
  return Object.keys(settings.vars ?? {})
    .filter((name) => !routes.vars.has(name))
    .map(
      (name) =>
        `--var ${name} has no effect: nothing uses {vars.${name}}.${didYouMean(name, routes.vars)}`,
    );
}
