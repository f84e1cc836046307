import { readBacklog, type Backlog, type BacklogFolder } from '@cli-router/backlog/internal';
import { readLive, reportOnBacklog, type LiveWork, type Report } from '@cli-router/report/internal';

/** A report reads every task's run, so while the journal is quiet it is read only this often. */
const REPORT_LIFE_MS = 10_000;

/** All that the backlog's screen shows, at one moment. */
export interface Snapshot {
  readonly backlog: Backlog;
  readonly report: Report;
  readonly live: LiveWork | undefined;
}

export async function readSnapshot(folder: BacklogFolder, last?: Snapshot): Promise<Snapshot> {
  const backlog = readBacklog(folder);
  const isCurrent =
    last?.backlog.state.updatedAt === backlog.state.updatedAt &&
    last.backlog.live === backlog.live &&
    (!backlog.live || Date.now() - Date.parse(last.report.generated_at) < REPORT_LIFE_MS);
  return {
    backlog,
    report: isCurrent ? last.report : await reportOnBacklog(backlog),
    live: backlog.live ? readLive({ ...folder, kind: 'backlog' }) : undefined,
  };
}
