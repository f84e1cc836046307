// What a run or a backlog needs from its user. Nothing here reads a file.
import type { TaskCaution } from '@cli-router/backlog/internal';
import {
  advise,
  commandFor,
  type Advice,
  type Command,
  type Step,
} from '@cli-router/workflow/internal';
import { groupBy } from './collections.js';
import type { Need, ReportFacts, ReportTask } from './model.js';

const URGENCY: readonly Need['kind'][] = [
  'stopped',
  'held',
  'question',
  'approval',
  'failure',
  'interrupted',
  'no_change',
  'blocked',
  'caution',
];

/** The most urgent first. Work that was discarded asks for nothing. */
export function needs(facts: ReportFacts): Need[] {
  if (facts.branch_state === 'gone') return [];
  return [
    ...stopNeed(facts),
    ...facts.tasks.flatMap((task) => taskNeed(facts, task) ?? []),
    ...cautionNeeds(facts),
  ].sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind));
}

/** A task that has a pull request is merged there. */
export function tasksToMerge({ tasks, pull_requests = [] }: ReportFacts): string[] {
  const proposed = new Set(pull_requests.flatMap((pull) => pull.tasks));
  return tasks
    .filter(({ id, state }) => state === 'landed' && !proposed.has(id))
    .map(({ id }) => id);
}

/** What can be done besides seeing to the needs. */
export function nextAdvice(facts: ReportFacts): Advice[] {
  const { kind, live, branch_state, next_step, tasks, stopped } = facts;
  if (live) return advise(['follow'], facts);
  if (branch_state === 'gone') return [];
  const isFinished = tasks.some(({ state }) => state === 'succeeded' || state === 'no_change');
  const hasWork =
    kind === 'backlog' ? tasksToMerge(facts).length > 0 : isFinished && !facts.pull_requests;
  const canMerge = branch_state === 'unmerged' && hasWork;
  const missed = tasks.filter(({ state }) => state === 'failed' || state === 'no_change');
  const candidates: (Step | false)[] = [
    facts.pull_requests?.some(({ reworked }) => reworked.length > 0) === true && 'push',
    canMerge && 'merge',
    (next_step === 'add_check' || next_step === 'read_diff') && next_step,
    missed.length > 1 && 'retry_all',
    next_step === 'undo_changes' && 'keep_changes',
    kind === 'backlog' && stopped === null && facts.left_by_limit > 0 && 'resume',
  ];
  const steps = candidates.filter((step) => step !== false);
  return advise(steps, facts);
}

/** The needs that wait for the user to act. There is one count of them, and this is it. */
export function openNeeds<One extends Need>(all: readonly One[]): One[] {
  return all.filter(({ kind }) => kind !== 'caution');
}

/** A task's own cautions. An unknown cost and a self-review are said once, of the whole. */
export function cautionsOf({ cautions }: Pick<ReportTask, 'cautions'>): TaskCaution[] {
  return cautions.filter(({ code }) => code !== 'cost_unknown' && code !== 'self_review');
}

/** Shows a task's whole change. Git still has the commit of one whose run was pruned. */
export function diffCommand({ run_id, has_records, commit }: ReportTask): Command | null {
  if (run_id !== null && has_records) return ['cli-router', 'runs', 'diff', run_id];
  return commit === null ? null : ['git', 'show', commit];
}

function isLeftOut(state: ReportTask['state']): boolean {
  return state === 'skipped' || state === 'dropped';
}

function stopNeed(facts: ReportFacts): Need[] {
  const { stopped: message, stop_cause: cause, next_step } = facts;
  if (message === null) return [];
  const step = next_step ?? 'resume';
  return [
    { kind: 'stopped', task_ids: [], message, cause, step, command: commandFor(step, facts) },
  ];
}

function taskNeed(facts: ReportFacts, task: ReportTask): Need | undefined {
  const need = (kind: Need['kind'], message: string, usual: Step): Need => {
    // A run has recorded which step it needs, such as more rounds.
    const step = facts.kind === 'run' ? facts.next_step : usual;
    const command = step && commandFor(step, facts, task.id);
    return { kind, task_ids: [task.id], message, cause: task.cause, step: step ?? usual, command };
  };
  switch (task.state) {
    case 'held':
      return need('held', task.holds.map(({ message }) => message).join('\n'), 'accept');
    case 'needs_answer':
      return need('question', task.question ?? '', 'answer');
    case 'needs_approval':
      return need('approval', task.error ?? 'A stage waits for your approval.', 'approve');
    case 'failed':
      return need('failure', task.failure ?? 'It failed.', 'retry');
    case 'interrupted':
      return need('interrupted', task.error ?? 'The router was killed.', 'resume');
    case 'no_change':
      return need('no_change', task.summary ?? 'The agent changed no file.', 'retry');
    case 'blocked': {
      // Any other task that holds it up has a need of its own.
      const left = facts.tasks.filter(
        ({ id, state }) => task.blocked_by.includes(id) && isLeftOut(state),
      );
      const [first] = left;
      if (!first) return undefined;
      const message = `It waits for ${left.map(({ id }) => id).join(', ')}, which will not run unless you say so.`;
      return {
        ...need('blocked', message, 'follow_up'),
        command: commandFor('follow_up', facts, first.id),
      };
    }
    default:
      return undefined;
  }
}

/** Cautions matter where there is work to take. One that many tasks share is said once. */
function cautionNeeds({ tasks, branch_state }: ReportFacts): Need[] {
  if (branch_state === 'settled') return [];
  const found = tasks
    .filter(({ state }) => state === 'landed' || state === 'succeeded')
    .flatMap((task) =>
      task.cautions
        .filter(({ code }) => code !== 'cost_unknown')
        .map(({ message }) => ({ task, message })),
    );
  return [...groupBy(found, ({ message }) => message)].map(([message, group]) => ({
    kind: 'caution',
    task_ids: group.map(({ task }) => task.id),
    message,
    cause: null,
    step: 'read_diff',
    command: group[0] ? diffCommand(group[0].task) : null,
  }));
}
