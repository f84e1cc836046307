// For the screens that stay open on a backlog.
import { readBacklog, type Backlog, type BacklogFolder } from '@cli-router/backlog/internal';
import { liveBacklog, type LiveWork } from '../summary/live.js';
import type { Report } from '../summary/model.js';
import { reportOnBacklog, type TaskCache } from './backlog.js';

/** A backlog at one moment. */
export interface BacklogSnapshot {
  readonly backlog: Backlog;
  readonly report: Report;
  readonly live: LiveWork | undefined;
}

/** The reader keeps what it has read of each task, so that a poll costs little however long the night. */
export function backlogReader(folder: BacklogFolder): () => Promise<BacklogSnapshot> {
  const cache: TaskCache = new Map();
  return async () => {
    const backlog = readBacklog(folder);
    const report = await reportOnBacklog(backlog, { cache });
    return { backlog, report, live: backlog.live ? liveBacklog(backlog) : undefined };
  };
}
