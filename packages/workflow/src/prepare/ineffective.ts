import { normaliseHints } from '@cli-router/core';
import type { Job } from './job.js';

/** Warnings about what the user asked for, and will not get. */
export function ineffectiveSettings(job: Job): string[] {
  return [...blindBudget(job), ...idleRestore(job), ...unusedFlags(job)];
}

function blindBudget({ budget, routes }: Job): string[] {
  return (budget === undefined ? [] : routes.legs())
    .filter(({ provider }) => !provider?.supports.cost)
    .map(({ name }) => `the budget cannot see ${name}, which reports no cost`);
}

function idleRestore({ graph, host }: Job): string[] {
  const { onFallback, trackChanges } = host.config.defaults;
  const restores = graph.nodes.some(({ stage }) => (stage.onFallback ?? onFallback) === 'restore');
  return restores && !trackChanges
    ? ["'on_fallback: restore' has no effect without 'track_changes: true'"]
    : [];
}

function unusedFlags({ graph, routes, settings }: Job): string[] {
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
