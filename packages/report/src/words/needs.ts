import { counted, oneLine } from '@cli-router/core/internal';
import type { Need, Report, ReportTask } from '../summary/model.js';
import { listed } from './quantities.js';
import { firstFew } from './task.js';

export interface WordedNeed extends Need {
  readonly tasks: readonly ReportTask[];
  /** Whose need it is. */
  readonly subject: string;
  readonly note: string | undefined;
}

export function wordNeeds({ needs, tasks: all, name }: Report): WordedNeed[] {
  const byId = new Map(all.map((task) => [task.id, task]));
  return needs.map((need) => {
    const tasks = need.task_ids.flatMap((id) => byId.get(id) ?? []);
    const [first] = tasks;
    if (!first) return { ...need, tasks, subject: name, note: undefined };
    if (tasks.length > 1) {
      const note = `In ${titlesOf(tasks)}.`;
      return { ...need, tasks, subject: counted(tasks.length, 'task'), note };
    }
    const held = all.filter(({ blocked_by }) => blocked_by.includes(first.id));
    const note = held.length > 0 ? `It holds up ${titlesOf(held)}.` : undefined;
    return { ...need, tasks, subject: first.title, note };
  });
}

const VERBS: Readonly<Partial<Record<Need['kind'], string>>> = {
  held: 'is held',
  question: 'asks',
  failure: 'failed',
  no_change: 'changed nothing',
};

/** A need of a backlog as one sentence, which names its task. */
export function needWords({ kind, task_ids: [task], message }: Need): string {
  return task === undefined ? message : `${listed([task, VERBS[kind]], ' ')}: ${message}`;
}

function titlesOf(tasks: readonly ReportTask[]): string {
  return firstFew(
    tasks.map(({ title }) => `“${oneLine(title, 60)}”`),
    3,
  );
}
