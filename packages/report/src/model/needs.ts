import { groupBy } from './collections.js';
import {
  answerCommand,
  approveCommand,
  continueCommand,
  diffCommand,
  retryCommand,
} from './commands.js';
import type { Need, ReportFacts } from './report.js';
import type { ReportCaution, ReportTask } from './task.js';

const URGENCY: readonly Need['kind'][] = [
  'stopped',
  'question',
  'approval',
  'failure',
  'interrupted',
  'no_change',
  'caution',
];

export function findNeeds(facts: ReportFacts): Need[] {
  return [
    ...stopNeed(facts),
    ...facts.tasks.flatMap((task) => taskNeed(facts, task) ?? []),
    ...cautionNeeds(facts.tasks),
  ].sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind));
}

/** An unknown cost is said wherever a total is, and asks nothing of the user. */
export function cautionsOf({ cautions }: ReportTask): ReportCaution[] {
  return cautions.filter(({ code }) => code !== 'cost_unknown');
}

function stopNeed(facts: ReportFacts): Need[] {
  if (facts.stopped === null) return [];
  const command = facts.live ? null : continueCommand(facts);
  return [
    { kind: 'stopped', task_ids: [], message: facts.stopped, cause: facts.stop_cause, command },
  ];
}

function taskNeed(facts: ReportFacts, task: ReportTask): Need | undefined {
  const need = (kind: Need['kind'], message: string, command: Need['command']): Need => ({
    kind,
    task_ids: [task.id],
    message,
    cause: task.cause,
    command,
  });
  switch (task.state) {
    case 'needs_answer':
      return need('question', task.question ?? '', answerCommand(facts, task));
    case 'needs_approval':
      return need('approval', 'A stage waits for your approval.', approveCommand(facts));
    case 'failed':
      return need('failure', task.error ?? 'It failed.', retryCommand(facts, task));
    case 'interrupted':
      return need('interrupted', 'It was stopped before it had finished.', continueCommand(facts));
    case 'no_change':
      return need('no_change', 'The agent changed no file.', retryCommand(facts, task));
    default:
      return undefined;
  }
}

/** Cautions matter where there is work to accept. One that many tasks share is said once. */
function cautionNeeds(tasks: readonly ReportTask[]): Need[] {
  const found = tasks
    .filter(({ state }) => state === 'landed' || state === 'succeeded')
    .flatMap((task) => cautionsOf(task).map(({ message }) => ({ task, message })));
  return [...groupBy(found, ({ message }) => message)].map(([message, group]) => ({
    kind: 'caution',
    task_ids: group.map(({ task }) => task.id),
    message,
    cause: null,
    command: group[0] ? diffCommand(group[0].task) : null,
  }));
}
