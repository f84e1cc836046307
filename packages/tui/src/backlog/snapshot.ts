import { readBacklog, type Backlog, type BacklogFolder } from '@cli-router/backlog/internal';
import {
  liveBacklog,
  reportOnBacklog,
  type LiveWork,
  type Report,
  type TaskCache,
} from '@cli-router/report/internal';

/** All that the backlog's screen shows, at one moment. */
export interface Snapshot {
  readonly backlog: Backlog;
  readonly report: Report;
  readonly live: LiveWork | undefined;
}

export async function readSnapshot(folder: BacklogFolder, cache: TaskCache): Promise<Snapshot> {
  const backlog = readBacklog(folder);
  return {
    backlog,
    report: await reportOnBacklog(backlog, { cache }),
    live: backlog.live ? liveBacklog(backlog) : undefined,
  };
}
