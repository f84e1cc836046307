import {
  backlogReceipt,
  type Backlog,
  type BacklogReceipt,
  type RunWork,
  type TaskState,
} from '@cli-router/backlog/internal';
import type { NextStep } from '@cli-router/store/internal';
import { readRunState } from '@cli-router/workflow/internal';

/** Something that only the user can move on. */
export interface Need {
  readonly kind: 'run' | 'backlog';
  readonly id: string;
  readonly next_step: NextStep | 'retry';
  /** The tasks that it is about. */
  readonly tasks: readonly string[];
  /** The question, or why it stopped. */
  readonly text: string | null;
  /** The branch of its own that holds its work. */
  readonly branch: string | null;
  /** Where a backlog's tasks come from, which it takes to start it again. */
  readonly origin: Pick<BacklogReceipt, 'source' | 'task_file'> | null;
}

export function needsOfBacklog(backlog: Backlog): Need[] {
  const { tasks, source, task_file, error } = backlogReceipt(backlog);
  const need = (next_step: Need['next_step'], ids: string[], text: string | null = null): Need[] =>
    ids.length > 0
      ? [
          {
            kind: 'backlog',
            id: backlog.id,
            next_step,
            tasks: ids,
            text,
            branch: backlog.state.branch?.name ?? null,
            origin: { source, task_file },
          },
        ]
      : [];
  const idsIn = (...states: TaskState[]): string[] =>
    tasks.filter(({ state }) => states.includes(state)).map(({ id }) => id);

  const questions = tasks
    .filter(({ state }) => state === 'needs_answer')
    .flatMap(({ id, question }) => need('answer', [id], question));
  // A backlog that was discarded has no branch, and asks for nothing.
  if (backlog.live || !backlog.state.branch) return questions;
  return [
    ...questions,
    ...need('merge', idsIn('landed')),
    ...need('retry', idsIn('failed', 'no_change')),
    ...need('resume', idsIn('pending'), error),
  ];
}

/** A run that failed or was cut off matters only while it `isLast`; one that paused, until it goes on. */
export function needsOfRun({ id, dir }: RunWork, isLast: boolean): Need[] {
  const state = readRunState(dir);
  // A run that stopped before its first attempt can still make its branch.
  const branch = state?.attempts.length ? state.branch : null;
  const need = (next_step: NextStep, text: string | null): Need[] => [
    { kind: 'run', id, next_step, tasks: [], text, branch, origin: null },
  ];
  if (state?.status === 'succeeded')
    return branch === null ? [] : need('merge', `${state.outcome ?? 'done'}, and not merged`);
  if (!state || (state.status !== 'paused' && !isLast)) return [];
  const wasKilled = state.status === 'running';
  const canResume = state.command !== 'ask' && state.command !== 'tools test';
  const next_step = wasKilled && canResume ? 'resume' : state.next_step;
  const text = wasKilled ? 'The router was killed.' : state.error;
  return next_step ? need(next_step, text) : [];
}

/** A run's records do not say what has become of its branch since; only git does. */
export function isRunOnBranch(need: Need): need is Need & { readonly branch: string } {
  return need.kind === 'run' && need.branch !== null;
}

export function isRunToMerge({ kind, next_step }: Need): boolean {
  return kind === 'run' && next_step === 'merge';
}
