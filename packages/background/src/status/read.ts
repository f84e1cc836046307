import {
  isLive,
  lastAtWork,
  listBacklogs,
  readBacklog,
  standaloneRuns,
  type Scope,
  type Work,
} from '@cli-router/backlog/internal';
import { RouterError } from '@cli-router/core/internal';
import { describeBacklog, describeRun, type LiveWork } from './live.js';
import { isRunOnBranch, needsOfBacklog, needsOfRun, type Need } from './needs.js';

/** How far back to look for runs that have paused, or wait to be merged. */
const RECENT_RUNS = 10;

export interface Status {
  readonly live: readonly LiveWork[];
  readonly needs: readonly Need[];
  /** One for each run or backlog whose records cannot be read. */
  readonly warnings: readonly string[];
}

/** What is live in a project, and what waits for the user. It only reads. */
export async function readStatus(scope: Scope): Promise<Status> {
  const status = readRecords(scope);
  if (!status.needs.some(isRunOnBranch)) return status;
  const { withoutSettled } = await import('./settled.js');
  return withoutSettled(scope, status);
}

/** Quick enough to poll, as it does not ask git: a merged or discarded run still seems to wait. */
export function readRecords(scope: Scope): Status {
  const warnings: string[] = [];
  const readable = <Item>(read: () => Item[]): Item[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof RouterError)) throw error;
      warnings.push(error.message);
      return [];
    }
  };

  const backlogs = readable(() => listBacklogs(scope, ({ message }) => warnings.push(message)));
  const runs = standaloneRuns(scope, backlogs);
  const liveRuns = runs.filter(isLive);
  const recent = runs.slice(0, RECENT_RUNS);
  const last = lastAtWork(backlogs, recent);
  return {
    live: [
      ...backlogs
        .filter(({ live }) => live)
        .flatMap((one) => readable(() => [describeBacklog(one)])),
      ...liveRuns.flatMap((run) => readable(() => [describeRun(run) ?? []].flat())),
    ],
    needs: [
      ...backlogs.flatMap(needsOfBacklog),
      ...recent
        .filter((run) => !liveRuns.includes(run))
        .flatMap((run) => readable(() => needsOfRun(run, run === last))),
    ],
    warnings,
  };
}

/** What a run or a backlog is doing now; `undefined` if it is not live. */
export function readLive(work: Work): LiveWork | undefined {
  if (work.kind === 'run') return isLive(work) ? describeRun(work) : undefined;
  const backlog = readBacklog(work);
  return backlog.live ? describeBacklog(backlog) : undefined;
}
