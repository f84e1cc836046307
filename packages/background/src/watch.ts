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
import { eventOf, runReader, warningsIn, type RunEvent } from '@cli-router/workflow/internal';

/** One thing that happened. In a backlog, `task` names the task that it is about. */
export type Happening = { readonly time: string; readonly task: string | null } & (
  | { readonly type: 'event'; readonly event: RunEvent }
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
  readonly signal?: AbortSignal | undefined;
}

/** What has happened since the last call. */
type Reader = () => Happening[];

/** All that has happened in a run, or in a backlog and its runs, in order; and then what is new. */
export async function* watchWork(
  work: Work,
  { follow = true, signal }: WatchOptions = {},
): AsyncGenerator<Happening> {
  const read = readerOf(work);
  yield* follow ? followJob(work.dir, read, signal) : read();
}

function readerOf(work: Work): Reader {
  return work.kind === 'run' ? readerOfRun(work.dir, null) : readerOfBacklog(work);
}

function readerOfRun(dir: string, task: string | null): Reader {
  const read = runReader(dir);
  return () =>
    read().flatMap(({ entry, state }): Happening[] => {
      const [{ time }, event] = [entry, eventOf(entry, state, dir)];
      return [
        ...warningsIn(entry).map((message) => ({ type: 'warning', time, task, message }) as const),
        ...(event ? [{ type: 'event', time, task, event } as const] : []),
      ];
    });
}

function readerOfBacklog({ dir, top }: BacklogWork): Reader {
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
        readers.get(entry.run_id) ?? readerOfRun(path.resolve(top, entry.run_dir), entry.task);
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
    const events = [...due].flatMap((reader) => reader()).filter(({ type }) => type === 'event');
    return [...own, ...events].sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  };
}

function taskOf(entry: BacklogEntry): string | null {
  if (entry.type === 'task_added') return entry.task.id;
  return 'task' in entry ? entry.task : null;
}
