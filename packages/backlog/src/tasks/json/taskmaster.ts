import { didYouMean, oneLine } from '@cli-router/core/internal';
import { TaskFileError, type Draft } from '../draft.js';
import type { ParseTasksOptions } from '../parse.js';
import type { TaskStatus } from '../task.js';
import { paragraphs, sharedFields } from './fields.js';
import type { JsonValue } from './value.js';

const PRIORITIES = ['critical', 'high', 'medium', 'low'];
const CLOSED = new Map<string | undefined, TaskStatus>([
  ['done', 'done'],
  ['completed', 'done'],
  ['review', 'done'],
  ['cancelled', 'skipped'],
  ['canceled', 'skipped'],
  ['deferred', 'skipped'],
]);

/** The list to read; `undefined` if this is not Taskmaster's file. One with no tags is its `master`. */
export function findTag(
  file: JsonValue,
  options: ParseTasksOptions,
): { tag: string; tasks: JsonValue[] } | undefined {
  const lists = new Map<string, JsonValue[]>();
  for (const [tag, holder] of [
    ['master', file] as const,
    ...file.keys.slice(0, 1000).map((key) => [key, file.get(key)] as const),
  ]) {
    const tasks = holder.get('tasks');
    // An editor's tasks.json has labels and commands.
    if (tasks.type === 'Array' && !tasks.items[0]?.keys.includes('label'))
      lists.set(tag, tasks.items);
  }
  const tags = [...lists.keys()];
  if (tags.length === 0) return undefined;
  const usual = [options.currentTag, 'master'].find(
    (name) => name !== undefined && lists.has(name),
  );
  const tag = options.tag ?? usual ?? (tags.length === 1 ? tags[0] : undefined);
  const tasks = lists.get(tag ?? '');
  if (tag !== undefined && tasks) return { tag, tasks };
  const choice = `Its tags are: ${oneLine(tags.join(', '), 300)}.`;
  throw new TaskFileError(
    tag === undefined
      ? `has several tags; choose one with --tag. ${choice}`
      : `has no tag '${tag}'.${didYouMean(tag, tags)} ${choice}`,
  );
}

/** The highest priority first. */
export function readTaskmaster(tasks: readonly JsonValue[]): Draft[] {
  return tasks
    .map((task) => ({ task, rank: rankOf(task) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ task }) => {
      const shared = sharedFields(task, { id: 'id', dependencies: 'dependencies' });
      const subtasks = task.get('subtasks').items.filter((subtask) => subtask.keys.length > 0);
      const status = statusOf(task);
      const open = [task, ...subtasks.filter((subtask) => statusOf(subtask) === 'open')];
      return {
        ...shared,
        partIds: subtasks.map(
          (subtask) => `${shared.ownId ?? ''}.${subtask.get('id').text?.replace(/.*\./, '') ?? ''}`,
        ),
        status,
        detail: paragraphs(['', instructions(task)], ['Subtasks', subtasks.map(asItem).join('\n')]),
        sections: [],
        ticks: status === 'done' ? [] : open.map((part) => part.set('status', '"done"')),
      };
    });
}

function instructions(task: JsonValue): string {
  return paragraphs(
    ['', task.get('description').text],
    ['', task.get('details').text],
    ['How to test it', task.get('testStrategy').text],
  );
}

function asItem(subtask: JsonValue): string {
  const [status, title] = [statusOf(subtask), subtask.get('title').text ?? ''];
  if (status !== 'open')
    return status === 'done' ? `- [x] ${title}` : `- ~~${title}~~ (not to be done)`;
  return `- [ ] ${title}\n${instructions(subtask).replace(/^(?=.)/gm, '  ')}`.trimEnd();
}

function statusOf(task: JsonValue): TaskStatus {
  return CLOSED.get(task.get('status').text?.toLowerCase()) ?? 'open';
}

function rankOf(task: JsonValue): number {
  const rank = PRIORITIES.indexOf(task.get('priority').text?.toLowerCase() ?? '');
  return rank === -1 ? PRIORITIES.indexOf('medium') : rank;
}
