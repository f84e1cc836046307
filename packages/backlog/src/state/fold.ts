import { headOfTask, type TaskHead } from '../tasks/task.js';
import type { BacklogEntry } from './entries.js';
import { applyToTask } from './fold-task.js';
import { emptyState, type BacklogState, type Session, type TaskRecord } from './state.js';

export function foldBacklog(entries: Iterable<BacklogEntry>): BacklogState {
  const state = emptyState();
  for (const entry of entries) applyEntry(state, entry);
  return state;
}

/** Changes `state` in place, so that an entry costs the same however many tasks there are. */
export function applyEntry(state: BacklogState, entry: BacklogEntry): void {
  applyToBacklog(state, entry);
  if (state.session) applyToSession(state.session, entry);
  const record = 'task' in entry && typeof entry.task === 'string' && state.tasks.get(entry.task);
  if (record) state.tasks.set(record.head.id, applyToTask(record, entry, state.period));
  state.updatedAt = entry.time;
}

/** The seconds for which the backlog has run since its budget began. */
export function secondsRun({ session, earlierSeconds, updatedAt }: BacklogState): number {
  if (!session) return 0;
  const end = Date.parse(session.end?.time ?? updatedAt);
  return earlierSeconds + (end - Date.parse(session.startedAt)) / 1000;
}

function applyToBacklog(state: BacklogState, entry: BacklogEntry): void {
  switch (entry.type) {
    case 'backlog_created':
      Object.assign(state, { source: entry.source, cwd: entry.cwd, createdAt: entry.time });
      break;
    case 'backlog_started':
      state.earlierSeconds = entry.afresh ? 0 : secondsRun(state);
      if (entry.afresh) state.period++;
      state.session = newSession(entry);
      change(state, state.tasks.keys(), afterRestart);
      break;
    case 'tasks_read':
      for (const id of entry.replaced ?? []) retire(state, id);
      for (const head of entry.changed) setHead(state, head);
      if (entry.order) state.order = [...entry.order];
      break;
    case 'task_added':
      setHead(state, headOfTask(entry.task));
      change(state, [entry.task.id], (task) => ({ ...task, added: entry.task }));
      state.order.push(entry.task.id);
      break;
    case 'branch_started':
      state.branch = { name: entry.branch, base: entry.base, tip: entry.base };
      state.landed = [];

      break;
    case 'baseline_checked':
      Object.assign(state, { baseline: entry.checks, madeByChecks: entry.made });
      break;
    case 'branch_moved':
      state.branch &&= { ...state.branch, tip: entry.tip };
      break;
    case 'worktree_added':
      state.worktrees.add(entry.worktree);
      break;
    case 'worktree_removed':
      state.worktrees.delete(entry.worktree);
      break;
    case 'task_ended':
      if (entry.commit === undefined || !state.branch) break;
      state.branch = { ...state.branch, tip: entry.commit };
      state.landed.push(entry.task);
      break;
    case 'tasks_merged':
      change(state, entry.tasks, (task) => ({ ...task, progress: 'merged' }));
      break;
    case 'backlog_discarded':
      Object.assign(state, { branch: undefined, landed: [], baseline: undefined });
      state.worktrees.clear();
      change(state, state.tasks.keys(), (task) => discarded(state, task));
      break;
  }
}

function applyToSession(session: Session, entry: BacklogEntry): void {
  switch (entry.type) {
    case 'baseline_started':
    case 'baseline_checked':
      session.isPreparing = entry.type === 'baseline_started';
      break;
    case 'task_started':
      session.started.add(entry.task);
      break;
    case 'task_ended':
      if (entry.state === 'landed') session.failuresInARow = 0;
      if (entry.state === 'failed' || entry.state === 'no_change') session.failuresInARow++;
      break;
    case 'task_retried':
      Object.assign(session, { failuresInARow: 0, paused: undefined });
      break;
    case 'stop_requested':
      if (session.stop !== 'now') session.stop = entry.after_task ? 'after_task' : 'now';
      break;
    case 'queue_paused':
      session.paused = entry.reason;
      break;
    case 'warning':
      session.warnings.push(entry.message);
      break;
    case 'backlog_ended': {
      const { time, reason, exit_code: exitCode, error } = entry;
      session.end = { time, reason, exitCode, error };
      session.isPreparing = false;
      break;
    }
  }
}

function afterRestart(task: TaskRecord): TaskRecord {
  if (task.progress === 'cancelled') return { ...task, work: undefined };
  return task.progress === 'running' ? { ...task, progress: 'pending' } : task;
}

function newSession({
  pid,
  supervisor,
  cwd,
  settings,
  limits,
  time,
}: BacklogEntry & { type: 'backlog_started' }): Session {
  return {
    pid,
    supervisor,
    cwd,
    settings,
    limits,
    startedAt: time,
    started: new Set(),
    failuresInARow: 0,
    isPreparing: false,
    stop: undefined,
    paused: undefined,
    warnings: [],
  };
}

/** Nobody will post a discarded task a second time, so it must not start again unasked. */
function discarded({ source }: BacklogState, task: TaskRecord): TaskRecord {
  const { head, added, runs, answers, progress } = task;
  if (progress === 'merged') return task;
  return { head, added, runs, answers, progress: source.kind === 'feed' ? 'cancelled' : 'pending' };
}

/** Frees an id for a new task. The old one keeps its runs and its commit under a name that no source lists. */
function retire(state: BacklogState, id: string): void {
  const old = state.tasks.get(id);
  if (!old) return;
  const name = `${id} (${state.tasks.size})`;
  const { head, branch } = old;
  const progress = old.progress === 'merged' ? 'merged' : 'cancelled';
  state.tasks.set(name, {
    head: { ...head, id: name },
    progress,
    runs: old.runs,
    ending: old.ending,
  });
  state.tasks.set(id, { head, progress: 'pending', runs: [], branch });
  state.landed = state.landed.map((each) => (each === id ? name : each));
}

function setHead({ tasks }: BacklogState, head: TaskHead): void {
  tasks.set(head.id, { progress: 'pending', runs: [], ...tasks.get(head.id), head });
}

function change(
  { tasks }: BacklogState,
  ids: Iterable<string>,
  changed: (task: TaskRecord) => TaskRecord,
): void {
  for (const id of ids) {
    const task = tasks.get(id);
    if (task) tasks.set(id, changed(task));
  }
}
