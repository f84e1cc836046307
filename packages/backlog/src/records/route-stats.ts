import fs from 'node:fs';
import path from 'node:path';
import { routeName, sumUsage, type Place, type Usage } from '@cli-router/core/internal';
import { readJournal } from '@cli-router/store/internal';
import { readRunAt, type RunDetails } from '@cli-router/workflow/internal';
import type { BacklogFact } from '../state/fold.js';
import type { TaskRecord } from '../state/state.js';
import { listBacklogs, type Backlog } from './catalog.js';

export interface CoderRoute {
  readonly tool: string;
  readonly model: string | null;
  readonly effort: string | null;
}

/** What became of the tasks that one route was the coder of. */
export interface RouteStats extends CoderRoute, Readonly<Record<Fate, number>> {
  readonly tasks: number;
  /** Of all its tasks' runs, with their planners and reviewers. */
  readonly usage: Usage;
  readonly seconds: number;
  /** Those totals for each merged task; `null` if none is merged. */
  readonly cost_per_merged_usd: number | null;
  readonly seconds_per_merged: number | null;
}

type Fate = 'landed' | 'first_round' | 'held' | 'reworked' | 'dropped' | 'merged';

/** A run that has ended, and what became of its work. */
interface Try {
  readonly route: CoderRoute;
  readonly task: TaskRecord;
  readonly run: RunDetails;
  readonly fates: ReadonlySet<Fate>;
}

/** For the backlogs of a repository, by route. A run that was pruned no longer counts. */
export function readRouteStats(place: Pick<Place, 'cwd'>): RouteStats[] {
  const byRoute = new Map<string, { route: CoderRoute; tries: Try[] }>();
  for (const one of listBacklogs(place).flatMap(triesOf)) {
    const key = JSON.stringify(one.route);
    const group = byRoute.get(key) ?? { route: one.route, tries: [] };
    group.tries.push(one);
    byRoute.set(key, group);
  }
  return Array.from(byRoute.values(), ({ route, tries }) => statsOf(route, tries)).sort((a, b) =>
    routeName(a).localeCompare(routeName(b)),
  );
}

function statsOf(route: CoderRoute, tries: readonly Try[]): RouteStats {
  const tasksIn = (some: readonly Try[]): number => new Set(some.map(({ task }) => task)).size;
  const count = (fate: Fate): number => tasksIn(tries.filter(({ fates }) => fates.has(fate)));
  const usage = sumUsage(tries.map(({ run }) => run.usage));
  const seconds = tries.reduce((total, { run }) => total + (run.duration_seconds ?? 0), 0);
  const merged = count('merged');
  return {
    ...route,
    tasks: tasksIn(tries),
    landed: count('landed'),
    first_round: count('first_round'),
    held: count('held'),
    reworked: count('reworked'),
    dropped: count('dropped'),
    merged,
    usage,
    seconds,
    cost_per_merged_usd: merged > 0 && usage.cost_usd !== null ? usage.cost_usd / merged : null,
    seconds_per_merged: merged > 0 ? seconds / merged : null,
  };
}

function triesOf(backlog: Backlog): Try[] {
  const history = fatesByRun(backlog);
  return [...backlog.state.tasks.values()].flatMap((task) =>
    task.runs.flatMap(({ id, dir }, index) => {
      // The run is under way, or waits to go on.
      if (id === task.work?.run) return [];
      const folder = path.resolve(backlog.top, dir);
      if (!fs.existsSync(folder)) return [];
      const run = readRunAt(folder);
      const coder = run.attempts.findLast(
        ({ access, skipped, race }) => access === 'edit' && !skipped && (race ?? 'won') === 'won',
      );
      if (!coder) return [];
      const fates = new Set(history.get(id));
      const isFirst = index === 0 && run.attempts.every(({ round = 1 }) => round === 1);
      if (isFirst && fates.has('landed') && !fates.has('held')) fates.add('first_round');
      const lastLanded = task.runs.findLast((other) => history.get(other.id)?.has('landed'));
      const isFinal = id === (lastLanded ?? task.runs.at(-1))?.id;
      if (isFinal && task.progress === 'merged') fates.add('merged');
      if (isFinal && task.isDropped) fates.add('dropped');
      const route = { tool: coder.tool, model: coder.model ?? null, effort: coder.effort ?? null };
      return { route, task, run, fates };
    }),
  );
}

/** A task's state forgets that it was once held or sent back, so this reads the journal. */
function fatesByRun({ dir }: Backlog): Map<string, Set<Fate>> {
  const byRun = new Map<string, Set<Fate>>();
  const latest = new Map<string, Set<Fate>>();
  for (const entry of readJournal<BacklogFact>(dir).entries) {
    if (entry.type === 'run_started') {
      const fates = byRun.get(entry.run_id) ?? new Set();
      byRun.set(entry.run_id, fates);
      latest.set(entry.task, fates);
    } else if (entry.type === 'task_continued') {
      latest.get(entry.task)?.add('reworked');
    } else if (
      entry.type === 'task_ended' &&
      (entry.state === 'landed' || entry.state === 'held')
    ) {
      latest.get(entry.task)?.add(entry.state);
    }
  }
  return byRun;
}
