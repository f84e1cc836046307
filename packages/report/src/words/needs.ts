import { counted, oneLine } from '@cli-router/core/internal';
import { commandFor, commandLine } from '@cli-router/workflow/internal';
import type { Need, Report, ReportTask } from '../summary/model.js';
import { openNeeds } from '../summary/needs.js';
import { listed } from './quantities.js';
import { firstFew } from './task.js';

export interface WordedNeed extends Need {
  readonly tasks: readonly ReportTask[];
  /** Whose need it is. */
  readonly subject: string;
  readonly note: string | undefined;
}

function wordNeeds(report: Report): WordedNeed[] {
  const { needs, tasks: all, name } = report;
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
    const sendBack = need.kind === 'held' && commandFor('retry', report, first.id);
    const note = listed(
      [
        held.length > 0 && `It holds up ${titlesOf(held)}.`,
        earlierVersionWords(first, report),
        sendBack && `To send it back instead: ${commandLine(sendBack)}`,
      ],
      ' ',
    );
    return { ...need, tasks, subject: first.title, note: note || undefined };
  });
}

/** How to give up a rework that has not landed. */
export function earlierVersionWords(task: ReportTask, report: Report): string | undefined {
  const accept =
    task.earlier_commit && task.state !== 'held' && commandFor('accept', report, task.id);
  return accept ? `To take the version that had landed: ${commandLine(accept)}` : undefined;
}

/** The needs to act on, and apart from them the cautions on work that is ready to take. */
export function sortNeeds(report: Report): Record<'open' | 'cautions', WordedNeed[]> {
  const all = wordNeeds(report);
  return { open: openNeeds(all), cautions: all.filter(({ kind }) => kind === 'caution') };
}

const VERBS: Readonly<Partial<Record<Need['kind'], string>>> = {
  held: 'is held',
  question: 'asks',
  failure: 'failed',
  no_change: 'changed nothing',
  blocked: 'is blocked',
};

/** A need of a backlog as one sentence, which names its task. */
export function needWords({ kind, task_ids: [task], message }: Need): string {
  return task === undefined ? message : `${listed([task, VERBS[kind]], ' ')}: ${message}`;
}

function titlesOf(tasks: readonly ReportTask[]): string {
  const titles = tasks.map(({ title }) => `“${oneLine(title, 60)}”`);
  return firstFew(titles, 3);
}
