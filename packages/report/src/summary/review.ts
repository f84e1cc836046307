// The order in which a person reviews a backlog's tasks, and what they can say of each.
import type { Report, ReportState, ReportTask } from './model.js';
import { cautionsOf, openNeeds } from './needs.js';

export type TaskAction = 'continue' | 'accept' | 'retry' | 'cancel' | 'drop';

export interface ReviewGroup {
  readonly id: 'needs' | 'landed' | 'running' | 'waiting' | 'closed';
  readonly title: string;
  readonly tasks: readonly ReportTask[];
}

const ACTIONS: Readonly<Partial<Record<ReportState, readonly TaskAction[]>>> = {
  held: ['accept', 'continue', 'drop'],
  landed: ['continue', 'drop'],
  merged: ['continue'],
  needs_answer: ['continue', 'drop'],
  failed: ['continue', 'retry', 'drop'],
  no_change: ['continue', 'retry', 'drop'],
  running: ['continue', 'cancel'],
  pending: ['continue', 'drop'],
  blocked: ['continue', 'drop'],
  skipped: ['continue', 'retry'],
  dropped: ['continue', 'retry'],
};

export function actionsOn(task: ReportTask, { live, next_step }: Report): readonly TaskAction[] {
  const usual = ACTIONS[task.state] ?? [];
  // A retry lets a paused queue go on, and there may be no failed task to retry.
  const liftsPause = live && next_step === 'resume' && task.state === 'pending';
  const hasEarlier =
    task.earlier_commit !== null && task.state !== 'running' && task.state !== 'held';
  return [
    ...usual,
    ...(liftsPause ? (['retry'] as const) : []),
    ...(hasEarlier ? (['accept'] as const) : []),
  ];
}

/** Held tasks come first, then the others that need the user, then those with the weakest evidence. */
export function reviewGroups({ tasks, needs }: Report): ReviewGroup[] {
  const needy = openNeeds(needs).flatMap(({ task_ids }) => task_ids);
  const byUrgency = (a: ReportTask, b: ReportTask): number =>
    needy.indexOf(a.id) - needy.indexOf(b.id) || doubtOf(b) - doubtOf(a);
  const groupOf = ({ id, state }: ReportTask): ReviewGroup['id'] => {
    if (state === 'landed' || state === 'running') return state;
    if (state === 'held' || needy.includes(id)) return 'needs';
    return state === 'pending' || state === 'blocked' ? 'waiting' : 'closed';
  };
  const group = (id: ReviewGroup['id'], title: string): ReviewGroup => ({
    id,
    title,
    tasks: tasks.filter((task) => groupOf(task) === id).sort(byUrgency),
  });
  return [
    group('needs', 'Needs you'),
    group('landed', 'Ready to merge'),
    group('running', 'Running'),
    group('waiting', 'Waiting'),
    group('closed', 'Closed'),
  ].filter((each) => each.tasks.length > 0);
}

export function isDoubtful(task: ReportTask): boolean {
  return task.state === 'landed' && (task.outcome !== 'verified' || cautionsOf(task).length > 0);
}

/** How weak a task's evidence is. Each sign outweighs all those after it. */
function doubtOf(task: ReportTask): number {
  const { state, outcome, evidence } = task;
  if (state !== 'landed') return 0;
  const signs = [
    outcome !== 'verified',
    cautionsOf(task).length > 0,
    evidence?.old_tests !== 'untouched',
    evidence?.new_tests === 'pass_without_change',
    evidence?.new_tests !== 'fail_without_change',
  ];
  return signs.reduce((doubt, sign) => doubt * 2 + Number(sign), 0);
}
