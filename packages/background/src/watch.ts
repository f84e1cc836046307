import path from 'node:path';
import {
  applyEntry,
  describeBacklogEntry,
  emptyState,
  type BacklogEntry,
  type BacklogFact,
  type BacklogWork,
  type Work,
} from '@cli-router/backlog/internal';
import { followJob, journalReader } from '@cli-router/store/internal';
import {
  activityReader,
  eventOf,
  runReader,
  warningsIn,
  type Activity,
  type RunEvent,
} from '@cli-router/workflow/internal';

/** One thing that happened. In a backlog, `task` names the task that it is about. */
export type Happening = { readonly time: string; readonly task: string | null } & (
  | { readonly type: 'event'; readonly event: RunEvent }
  | { readonly type: 'activity'; readonly activity: Activity }
  | { readonly type: 'warning'; readonly message: string }
  | {
      readonly type: 'backlog';
      readonly entry: BacklogEntry;
      readonly description: string | undefined;
    }
);

export interface WatchOptions {
  /** Goes on until no router has it. `true` by default. */
  readonly follow?: boolean | undefined;
  /** Also gives what agents say and run, of which a run keeps only the last part. */
  readonly activity?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** What has happened since the last call. */
type Reader = () => Happening[];

/**
 * All that has happened in a run, or in a backlog and its runs, in order; and then what is new.
 * A run that was found by its task's id stands for all of that task.
 */
export async function* watchWork(
  work: Work,
  { follow = true, activity = false, signal }: WatchOptions = {},
): AsyncGenerator<Happening> {
  const task = work.kind === 'run' && work.task?.isNamed ? work.task : undefined;
  const job = task?.backlog ?? work;
  const read =
    job.kind === 'run' ? readerOfRun(job.dir, null, activity) : readerOfBacklog(job, activity);
  for await (const batch of follow ? followJob(job.dir, () => [read()], signal) : [read()]) {
    const own = task ? batch.filter((happening) => happening.task === task.id) : batch;
    yield* own;
    const last = own.findLast((happening) => happening.type === 'backlog');
    if (task && last?.entry.type === 'task_ended') return;
  }
}

function readerOfRun(dir: string, task: string | null, withActivity: boolean): Reader {
  const read = runReader(dir);
  const readActivity = withActivity ? activityReader(dir) : () => [];
  return () => {
    const recorded = read().flatMap(({ entry, state }): Happening[] => {
      const { time } = entry;
      const event = eventOf(entry, state, dir);
      return [
        ...warningsIn(entry).map((message) => ({ type: 'warning', time, task, message }) as const),
        ...(event ? [{ type: 'event', time, task, event } as const] : []),
      ];
    });
    const done = readActivity().map(({ time, ...activity }): Happening => ({
      type: 'activity',
      time,
      task,
      activity,
    }));
    return done.length > 0 ? inOrder([...recorded, ...done]) : recorded;
  };
}

function inOrder(happenings: Happening[]): Happening[] {
  return happenings.sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

function readerOfBacklog({ dir, top }: BacklogWork, withActivity: boolean): Reader {
  const readers = new Map<string, Reader>();
  /** The reader of each task's run that has not ended. */
  const open = new Map<string, Reader>();
  const state = emptyState();
  const read = journalReader<BacklogFact>(dir);

  return () => {
    const entries = read();
    const due = new Set(open.values());
    for (const entry of entries) {
      if (entry.type === 'run_ended') open.delete(entry.task);
      if (entry.type !== 'run_started') continue;
      const reader =
        readers.get(entry.run_id) ??
        readerOfRun(path.resolve(top, entry.run_dir), entry.task, withActivity);
      readers.set(entry.run_id, reader);
      open.set(entry.task, reader);
      due.add(reader);
    }
    const own = entries.map((entry): Happening => {
      applyEntry(state, entry);
      const description = describeBacklogEntry(entry, state);
      return { type: 'backlog', time: entry.time, task: taskOf(entry), entry, description };
    });
    // The backlog records each of its runs' warnings, once.
    const events = [...due].flatMap((reader) => reader()).filter(({ type }) => type !== 'warning');
    return inOrder([...own, ...events]);
  };
}

function taskOf(entry: BacklogEntry): string | null {
  if (entry.type === 'task_added') return entry.task.id;
  return 'task' in entry ? entry.task : null;
}
