// What an edit to a task file means for the tasks that a backlog has worked on.
import { oneLine } from '@cli-router/core/internal';
import { isRetiredName } from '../state/facts/update.js';
import type { BacklogFact } from '../state/fold.js';
import { landedCommit, type BacklogState, type TaskRecord } from '../state/state.js';
import { compareTasks } from '../tasks/identity.js';
import type { KnownTask } from '../tasks/ids.js';
import { canRun } from '../tasks/status.js';
import { headOfTask, type Task, type TaskHead } from '../tasks/task.js';

export interface ReadingContext {
  readonly redact: (text: string) => string;
  /** The tasks whose agents have worked since the file was last looked at. */
  readonly working?: ReadonlySet<string>;
  /** The tasks that the user has named to be run again, even if they are merged. */
  readonly retried?: readonly string[] | undefined;
}

/** The tasks that a new reading may turn out to be, those that are listed first. */
export function knownTasks({ order, tasks }: BacklogState): KnownTask[] {
  return [...new Set([...order, ...tasks.keys()])].flatMap((id) => {
    const record = tasks.get(id);
    const isRetired = isRetiredName(id);
    if (!record || (isRetired && ['merged', 'cancelled'].includes(record.progress))) return [];
    const { head, progress, work, branch } = record;
    const hasWork =
      progress !== 'merged' &&
      (progress !== 'pending' || (work ?? branch ?? record.reworks) !== undefined);
    return { ...head, hasWork, isRetired, isRunning: progress === 'running' };
  });
}

/** The entries that bring a journal up to date with its source; none if it is. */
export function changesTo(
  state: BacklogState,
  tasks: readonly Task[],
  context: ReadingContext,
): BacklogFact[] {
  if (state.source.kind === 'feed') return [];
  const replaced: string[] = [];
  const changed: TaskHead[] = [];
  const warnings: string[] = [];
  for (const task of tasks) {
    const record = state.tasks.get(task.id);
    const { head, isNew, warning } = readAgainst(state, record, task, context);
    if (isNew) replaced.push(task.id);
    if (record && !isNew && JSON.stringify(head) === JSON.stringify(record.head)) continue;
    changed.push(head);
    if (warning !== undefined) warnings.push(`task '${task.id}' ${warning}`);
  }
  const ids = tasks.map(({ id }) => id);
  const order = ids.join('\n') === state.order.join('\n') ? undefined : ids;
  if (changed.length === 0 && !order) return [];
  return [
    { type: 'tasks_read', replaced: replaced.length > 0 ? replaced : undefined, changed, order },
    ...warnings.map((message) => ({ type: 'warning' as const, message })),
  ];
}

/** The head to record for a task, and whether it is new work under an old id. */
function readAgainst(
  { session }: BacklogState,
  record: TaskRecord | undefined,
  task: Task,
  { redact, working, retried }: ReadingContext,
): { head: TaskHead; isNew?: boolean; warning?: string | undefined } {
  const head = { ...headOfTask(task), title: redact(task.title) };
  if (!record?.begunAs) return { head };
  const { begunAs, progress, work } = record;

  const isClosed = task.status === 'done' || task.status === 'in_review';
  const mayBeAgents =
    record.head.hasAgentTick ?? (working?.has(task.id) && record.head.status === begunAs.status);
  if (
    isClosed &&
    mayBeAgents &&
    !record.isReopened &&
    progress !== 'landed' &&
    progress !== 'merged'
  ) {
    const warning =
      'was marked done while its agent worked, so that does not close it. To drop it, strike it out or delete it';
    return { head: { ...record.head, hasAgentTick: true }, warning };
  }
  if (!canRun(task.status)) return { head };

  const change = compareTasks(begunAs, { ...task, title: head.title });
  if (progress === 'merged') {
    if (retried?.includes(task.id)) return { head, isNew: true };
    // An issue stays open until its commit is pushed.
    if (task.url !== undefined && task.url === begunAs.url) return { head };
    if (change === 'rewritten' || change === 'extended') return { head, isNew: true };
    const isNew = record.head.status === 'done';
    return {
      head,
      isNew,
      warning: isNew ? 'was merged and is open again, so it runs again' : undefined,
    };
  }
  if (change !== 'rewritten' || (progress === 'pending' && !work)) return { head };

  const was = `was rewritten after it began as '${oneLine(begunAs.title, 60)}'`;
  const isUnderWay = progress === 'running' || progress === 'pending';
  const hasCommit = landedCommit(record) !== undefined;
  if (isUnderWay || (hasCommit && session?.started.has(task.id))) {
    const warning = `${was}. A plain merge leaves that work out, and the next start runs the new text`;
    return { head: { ...head, title: begunAs.title }, warning };
  }
  return {
    head,
    isNew: true,
    warning: hasCommit
      ? `${was}, so it runs again. A plain merge leaves the earlier work out`
      : undefined,
  };
}
