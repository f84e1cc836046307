import {
  BACKLOG_OPTIONS,
  combineOptions,
  didYouMean,
  dollarsOf,
  readOptions,
  RouterError,
} from '@cli-router/core/internal';
import { mostProcessesAtOnce } from '@cli-router/engine/internal';
import { overrideRoute } from '@cli-router/workflow/internal';
import type { BacklogLimits, KeptSettings } from '../state/entries.js';
import { isAllMerged, type BacklogState } from '../state/state.js';
import { findTasks } from '../tasks/ids.js';
import type { TaskHead } from '../tasks/task.js';
import type { BacklogOptions } from './options.js';

const MAX_FAILURES = 3;
/** These choose what one start does. The others say how tasks are done. */
const FOR_ONE_START = new Set(['limit', 'until', 'retry', 'allowRed']);

/** What was paid for has been merged or discarded, and no task was left waiting. Its budget and settings end there. */
export function isSettled(state: BacklogState): boolean {
  return !state.branch || (state.session?.end?.reason === 'finished' && isAllMerged(state));
}

/** Whether a start keeps the last one's, as it does while its work is under way. A restart that forgets `--check` must not land unchecked work. */
export function keepsSettings(state: BacklogState): boolean {
  const hasBegun = [...state.tasks.values()].some(({ runs }) =>
    runs.some(({ period }) => period === state.period),
  );
  return hasBegun && !isSettled(state);
}

/** The settings that are given, over those that are kept. */
export function settingsOf(given: BacklogOptions, kept: KeptSettings): KeptSettings {
  const all = combineOptions(BACKLOG_OPTIONS, kept, readOptions(BACKLOG_OPTIONS, given));
  const lasting = Object.entries<unknown>(all).filter(
    ([name, value]) => value !== undefined && !FOR_ONE_START.has(name),
  );
  // JSON has no infinity.
  const entries = lasting.map(([name, value]) => [
    name,
    value === Infinity ? Number.MAX_SAFE_INTEGER : value,
  ]);
  return {
    ...(Object.fromEntries(entries) as KeptSettings),
    route: overrideRoute(kept.route ?? {}, given.route),
  };
}

export function limitsOf(options: BacklogOptions, tasks: readonly TaskHead[]): BacklogLimits {
  return {
    jobs: mostProcessesAtOnce(options.jobs ?? 1),
    max_failures: options.maxFailures ?? MAX_FAILURES,
    only: options.only?.map((name) => idOfNamed(tasks, name)),
    limit: options.limit === Infinity ? undefined : options.limit,
    until: options.until?.toISOString(),
    budget: dollarsOf(options.budget),
    budget_per: typeof options.budget === 'string' ? 'day' : undefined,
    allow_red: options.allowRed,
    alone: options.alone,
  };
}

function idOfNamed(tasks: readonly TaskHead[], name: string): string {
  const exact = tasks.find(({ id }) => id === name);
  const named = exact ? [exact] : findTasks(tasks)(name);
  if (named.length > 1)
    throw new RouterError(
      'usage',
      `'${name}' could be any of these tasks: ${named.map(({ id }) => id).join(', ')}.`,
    );
  if (named[0]) return named[0].id;
  const ids = tasks.map(({ id }) => id);
  const hint = didYouMean(name, ids);
  throw new RouterError(
    'usage',
    `There is no task '${name}'.${hint || ' --dry-run lists their ids.'}`,
  );
}
