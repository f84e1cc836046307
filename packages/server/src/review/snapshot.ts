import { readBacklog } from '@cli-router/backlog/internal';
import {
  liveBacklog,
  reportOnBacklog,
  reviewGroups,
  type LiveWork,
  type Report,
  type ReportTask,
  type ReviewGroup,
  type TaskCache,
} from '@cli-router/report/internal';
import type { ActionProgress, ActionQueue } from './action-queue.js';
import type { Served } from './actions.js';

/** All that the page shows, at one moment. */
export interface Snapshot {
  readonly report: Report;
  readonly groups: readonly ReviewGroup[];
  readonly live: LiveWork | undefined;
  /** The one that is open, with its diffs and logs. */
  readonly task: ReportTask | undefined;
  readonly results: readonly ActionProgress[];
  /** Whether the tasks come from a server, which only `serve` can start again. */
  readonly isFed: boolean;
  readonly canAdd: boolean;
}

/** The reader keeps what it has read of each task, so that a poll costs little however long the night. */
export function snapshotReader(
  { folder, handle }: Served,
  actions: ActionQueue,
): (wanted: string | undefined) => Promise<Snapshot> {
  const cache: TaskCache = new Map();
  return async (wanted) => {
    // The results are read first, so that the page never hears of a result before it shows the effect.
    const results = actions.results();
    const backlog = readBacklog(folder);
    const report = await reportOnBacklog(backlog, { cache });
    const groups = reviewGroups(report);
    const listed = report.tasks.find(({ id }) => id === wanted) ?? groups[0]?.tasks[0];
    const own =
      listed?.run_id && (await reportOnBacklog(backlog, { only: [listed.id], details: true }));
    return {
      report,
      groups,
      live: backlog.live ? liveBacklog(backlog) : undefined,
      task: own ? own.tasks[0] : listed,
      results,
      canAdd: handle !== undefined || backlog.state.source.kind === 'file',
      isFed: backlog.state.source.kind === 'feed',
    };
  };
}
