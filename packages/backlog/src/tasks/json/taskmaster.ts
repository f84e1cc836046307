import { didYouMean, oneLine } from '@cli-router/core/internal';
import { sortedBy, TaskFileError, type Draft, type ReaderOptions } from '../draft.js';
import {
  commonFields,
  indexOfRole,
  paragraphs,
  priorityRank,
  type Field,
} from '../records/record.js';
import { readStatus } from '../status.js';
import type { TaskStatus, TextEdit } from '../task.js';
import { fieldOf, recordOf } from './record.js';
import type { JsonValue } from './value.js';

/** The list to read; `undefined` if this is not Taskmaster's file. One with no tags is its `master`. */
export function findTag(
  file: JsonValue,
  options: ReaderOptions,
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

/** As the tool picks them: what it has begun, then by priority, the fewest dependencies, and id. */
export function readTaskmaster(tasks: readonly JsonValue[]): Draft[] {
  return sortedBy(tasks, (task) => [
    task.get('status').text === 'in-progress' && subtasksOf(task).some(isOpen) ? 0 : 1,
    priorityRank(task.get('priority').text),
    task.get('dependencies').items.length,
    Number(task.get('id').text) || 0,
  ]).map((task) => {
    const common = commonFields(recordOf(task));
    const subtasks = subtasksOf(task);
    const { status, unknownStatus } = statusOf(task);
    const ticks = [
      markDone(task),
      ...subtasks.filter(isOpen).map((subtask) => ({
        ...markDone(subtask),
        item: itemLine(subtask).split('\n', 1).join(),
      })),
    ];
    return {
      partIds: subtasks.map(
        (subtask) => `${common.ownId ?? ''}.${subtask.get('id').text?.replace(/.*\./, '') ?? ''}`,
      ),
      // In the tool, even a cancelled task holds up those that depend on it.
      status: status === 'skipped' ? 'on_hold' : status,
      unknownStatus,
      ...common,
      detail: detailOf(task, subtasks.map(asItem)),
      fingerprintedDetail: detailOf(
        task,
        subtasks.map((subtask) => (isOpen(subtask) ? asItem : itemLine)(subtask)),
      ),
      sections: [],
      ticks: status === 'done' ? [] : ticks,
    };
  });
}

function subtasksOf(task: JsonValue): JsonValue[] {
  return task.get('subtasks').items.filter((subtask) => subtask.keys.length > 0);
}

function instructions(task: JsonValue): string {
  return paragraphs(
    ['', task.get('description').text],
    ['', task.get('details').text],
    ['How to test it', task.get('testStrategy').text],
  );
}

function detailOf(task: JsonValue, items: readonly string[]): string {
  return paragraphs(['', instructions(task)], ['Subtasks', items.join('\n')]);
}

/** A finished subtask keeps its instructions, so that ticking it does not rewrite its task. */
function asItem(subtask: JsonValue): string {
  const line = itemLine(subtask);
  const steps = line.startsWith('- [') ? instructions(subtask) : '';
  return `${line}\n${steps.replace(/^(?=.)/gm, '  ')}`.trimEnd();
}

function itemLine(subtask: JsonValue): string {
  const { status } = statusOf(subtask);
  const title = subtask.get('title').text ?? '';
  if (status === 'done' || status === 'in_review') return `- [x] ${title}`;
  return status === 'open' ? `- [ ] ${title}` : `- ~~${title}~~ (not to be done)`;
}

function statusOf(task: JsonValue): { status: TaskStatus; unknownStatus?: string } {
  return readStatus(statusField(task)?.text ?? '');
}

function isOpen(task: JsonValue): boolean {
  return statusOf(task).status === 'open';
}

function markDone(task: JsonValue): TextEdit {
  return statusField(task)?.set?.('done') ?? task.set('status', '"done"');
}

/** Lists that only look like the tool's say `done` or `completed` instead. */
function statusField(task: JsonValue): Field | undefined {
  const { keys } = task;
  const name = keys[indexOfRole(keys, 'status')];
  return name === undefined ? undefined : fieldOf(task, name, task.get(name));
}
