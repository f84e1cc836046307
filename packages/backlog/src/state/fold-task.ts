import type { BacklogEntry } from './entries.js';
import type { TaskRecord } from './state.js';

/** A task after an entry that names it. */
export function applyToTask(task: TaskRecord, entry: BacklogEntry, period: number): TaskRecord {
  const { work, runs } = task;
  switch (entry.type) {
    case 'task_started':
      return {
        ...task,
        progress: 'running',
        begunAs: work?.run === undefined ? task.head : task.begunAs,
        ending: undefined,
        work: { ...work, base: entry.base, worktree: entry.worktree },
        startedAt: work || task.redone ? task.startedAt : entry.time,
        endedAt: undefined,
      };
    case 'run_started': {
      const run = { id: entry.run_id, dir: entry.run_dir, usage: undefined, period };
      return {
        ...task,
        work: work && { ...work, run: run.id, start: entry.start, saved: undefined },
        runs: runs.at(-1)?.id === run.id ? runs : [...runs, run],
      };
    }
    case 'run_ended':
      return {
        ...task,
        runs: runs.map((run) => (run.id === entry.run_id ? { ...run, usage: entry.usage } : run)),
      };
    case 'work_saved':
      return { ...task, work: work && { ...work, saved: entry.saved } };
    case 'task_redone':
      return {
        ...task,
        work: undefined,
        redone: entry.reason,
        branch: entry.branch ?? task.branch,
      };
    case 'task_landing':
      return { ...task, work: work && { ...work, landing: entry.ending } };
    case 'task_ended':
      return ended(task, entry);
    case 'task_answered':
      return {
        ...task,
        progress: 'pending',
        ending: undefined,
        work: work && { ...work, isAnswered: true },
        answers: [
          ...(task.answers ?? []),
          { question: task.ending?.question ?? '', answer: entry.text },
        ],
      };
    case 'task_retried':
      return {
        ...task,
        progress: 'pending',
        ending: undefined,
        work: undefined,
        redone: undefined,
      };
    case 'task_cancelled':
      return {
        ...task,
        progress: 'cancelled',
        work: task.progress === 'running' ? work : undefined,
      };
    default:
      return task;
  }
}

function ended(task: TaskRecord, entry: BacklogEntry & { type: 'task_ended' }): TaskRecord {
  const { state } = entry;
  const isAnswered = state === 'pending' && task.work?.isAnswered;
  const goesOn = task.progress !== 'cancelled' && (state === 'pending' || state === 'needs_answer');
  return {
    ...task,
    progress: task.progress === 'cancelled' && state !== 'landed' ? 'cancelled' : state,
    ending: entry,
    work: goesOn && task.work ? { ...task.work, isAnswered, landing: undefined } : undefined,
    branch: state === 'landed' ? undefined : (entry.branch ?? task.branch),
    endedAt: entry.time,
  };
}
