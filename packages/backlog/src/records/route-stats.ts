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
export interface RouteStats extends CoderRoute, Readonly<Record<Milestone, number>> {
  readonly tasks: number;
  /** Of all its tasks' runs, with their planners and reviewers. */
  readonly usage: Usage;
  readonly seconds: number;
  /** Those totals for each merged task; `null` if none is merged. */
  readonly cost_per_merged_usd: number | null;
  readonly seconds_per_merged: number | null;
}

type Milestone = 'landed' | 'first_round' | 'held' | 'reworked' | 'dropped' | 'merged';

/** A run that has ended, and what became of its work. */
interface EndedRun {
  readonly route: CoderRoute;
  readonly task: TaskRecord;
  readonly run: RunDetails;
  readonly milestones: ReadonlySet<Milestone>;
}

/** For the backlogs of a repository, by route. A run that was pruned no longer counts. */
export function readRouteStats(place: Pick<Place, 'cwd'>): RouteStats[] {
  const byRoute = new Map<string, { route: CoderRoute; runs: EndedRun[] }>();
  for (const one of listBacklogs(place).flatMap(endedRunsOf)) {
    const key = JSON.stringify(one.route);
    const group = byRoute.get(key) ?? { route: one.route, runs: [] };
    group.runs.push(one);
    byRoute.set(key, group);
  }
  return Array.from(byRoute.values(), ({ route, runs }) => statsOf(route, runs)).sort((a, b) =>
    routeName(a).localeCompare(routeName(b)),
  );
}

function statsOf(route: CoderRoute, runs: readonly EndedRun[]): RouteStats {
  const tasksIn = (some: readonly EndedRun[]): number => new Set(some.map(({ task }) => task)).size;
  const count = (milestone: Milestone): number =>
    tasksIn(runs.filter(({ milestones }) => milestones.has(milestone)));
  const usage = sumUsage(runs.map(({ run }) => run.usage));
  const seconds = runs.reduce((total, { run }) => total + (run.duration_seconds ?? 0), 0);
  const merged = count('merged');
  return {
    ...route,
    tasks: tasksIn(runs),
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

function endedRunsOf(backlog: Backlog): EndedRun[] {
  const history = milestonesByRun(backlog);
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
      const milestones = new Set(history.get(id));
      const isFirst = index === 0 && run.attempts.every(({ round = 1 }) => round === 1);
      if (isFirst && milestones.has('landed') && !milestones.has('held'))
        milestones.add('first_round');
      const lastLanded = task.runs.findLast((other) => history.get(other.id)?.has('landed'));
      const isFinal = id === (lastLanded ?? task.runs.at(-1))?.id;
      if (isFinal && task.progress === 'merged') milestones.add('merged');
      if (isFinal && task.isDropped) milestones.add('dropped');
      const route = { tool: coder.tool, model: coder.model ?? null, effort: coder.effort ?? null };
      return { route, task, run, milestones };
    }),
  );
}

/** A task's state forgets that it was once held or sent back, so this reads the journal. */
function milestonesByRun({ dir }: Backlog): Map<string, Set<Milestone>> {
  const byRun = new Map<string, Set<Milestone>>();
  const latest = new Map<string, Set<Milestone>>();
  for (const entry of readJournal<BacklogFact>(dir).entries) {
    if (entry.type === 'run_started') {
      const milestones = byRun.get(entry.run_id) ?? new Set();
      byRun.set(entry.run_id, milestones);
      latest.set(entry.task, milestones);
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
