// What a run or a backlog needs from its user. Pure.
import { groupBy } from './collections.js';
import { advise, commandFor, diffCommand } from './commands.js';
import type { Advice, Need, ReportCaution, ReportFacts, ReportTask, Step } from './model.js';

const URGENCY: readonly Need['kind'][] = [
  'stopped',
  'held',
  'question',
  'approval',
  'failure',
  'interrupted',
  'no_change',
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

/** What can be done besides seeing to the needs. */
export function nextAdvice(facts: ReportFacts): Advice[] {
  const { kind, live, branch_state, next_step, tasks, stopped } = facts;
  if (live) return advise(['follow'], facts);
  if (branch_state === 'gone') return [];
  const isFinished = tasks.some(({ state }) => state === 'succeeded' || state === 'no_change');
  const canMerge = branch_state === 'unmerged' && (kind === 'backlog' || isFinished);
  const steps: (Step | false)[] = [
    canMerge && 'merge',
    (next_step === 'add_check' || next_step === 'read_diff') && next_step,
    next_step === 'undo_changes' && 'keep_changes',
    kind === 'backlog' && stopped === null && next_step === 'resume' && next_step,
  ];
  return advise(
    steps.filter((step) => step !== false),
    facts,
  );
}

/** An unknown cost is said wherever a total is, and asks nothing of the user. */
export function cautionsOf({ cautions }: Pick<ReportTask, 'cautions'>): ReportCaution[] {
  return cautions.filter(({ code }) => code !== 'cost_unknown');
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
    default:
      return undefined;
  }
}

/** Cautions matter where there is work to take. One that many tasks share is said once. */
function cautionNeeds({ tasks, branch_state }: ReportFacts): Need[] {
  if (branch_state === 'settled') return [];
  const found = tasks
    .filter(({ state }) => state === 'landed' || state === 'succeeded')
    .flatMap((task) => cautionsOf(task).map(({ message }) => ({ task, message })));
  return [...groupBy(found, ({ message }) => message)].map(([message, group]) => ({
    kind: 'caution',
    task_ids: group.map(({ task }) => task.id),
    message,
    cause: null,
    step: 'read_diff',
    command: group[0] ? diffCommand(group[0].task) : null,
  }));
}
