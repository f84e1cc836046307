import {
  backlogReader,
  reviewGroups,
  taskInDetail,
  type BacklogSnapshot,
  type ReportTask,
  type ReviewGroup,
} from '@cli-router/report/internal';
import type { ActionProgress, ActionQueue } from './action-queue.js';
import type { Served } from './actions.js';

/** All that the page shows, at one moment. */
export interface Snapshot extends BacklogSnapshot {
  readonly groups: readonly ReviewGroup[];
  /** The one that is open, with its diffs and logs. */
  readonly task: ReportTask | undefined;
  readonly results: readonly ActionProgress[];
  readonly canAdd: boolean;
  readonly reportLink: string;
}

export function snapshotReader(
  { folder, handle }: Served,
  actions: ActionQueue,
  reportLink: string,
): (wanted: string | undefined) => Promise<Snapshot> {
  const read = backlogReader(folder);
  return async (wanted) => {
    // The results are read first, so that the page never hears of a result before it shows the effect.
    const results = actions.results();
    const now = await read();
    const groups = reviewGroups(now.report);
    const listed = now.report.tasks.find(({ id }) => id === wanted) ?? groups[0]?.tasks[0];
    const task = listed?.run_id ? taskInDetail(now.backlog, listed.id) : listed;
    const canAdd = handle !== undefined || now.backlog.state.source.kind === 'file';
    return { ...now, groups, task, results, canAdd, reportLink };
  };
}
