import { didYouMean, normaliseHints, oneLine, RouterError } from '@cli-router/core/internal';
import { HINT_KEYS, isHintValue } from '../tasks/draft.js';
import { fingerprintOf } from '../tasks/identity.js';
import { slugOf } from '../tasks/ids.js';
import { LONGEST_TITLE, MOST_TASKS } from '../tasks/limits.js';
import type { NewTask, Task } from '../tasks/task.js';
import type { Uses } from './context.js';

const ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u;

/**
 * Queues a task, unless it is there already.
 * @throws {RouterError} `busy` if its id is another task's; any other if it could never run.
 */
export function addTask(
  { backlog, workflows, secrets }: Uses<'backlog' | 'workflows' | 'secrets'>,
  given: NewTask,
): { id: string; created: boolean } {
  const { source, tasks, session } = backlog.state;
  if (source.kind !== 'feed') throw refusal('This backlog takes its tasks from a task file.');
  if (session?.end) throw refusal('The backlog has ended.');
  const task = secrets.redactAll(
    taskFrom(given, given.id ?? freeId(secrets.redact(given.title), tasks)),
  );
  const known = tasks.get(task.id);
  if (known) {
    if (JSON.stringify(known.added) === JSON.stringify(task))
      return { id: task.id, created: false };
    throw new RouterError('busy', `There is already a task '${task.id}', with other content.`);
  }
  const unknown = task.depends_on.find((id) => !tasks.has(id));
  if (unknown !== undefined)
    throw refusal(
      `It depends on '${oneLine(unknown, 100)}', and there is no such task.${didYouMean(unknown, tasks.keys())}`,
    );
  if ([...tasks.values()].filter(({ progress }) => progress === 'pending').length >= MOST_TASKS)
    throw refusal(`${MOST_TASKS} tasks are waiting, which is the limit.`);
  workflows.planOf(task);
  backlog.record({ type: 'task_added', task });
  return { id: task.id, created: true };
}

function taskFrom(given: NewTask, id: string): Task {
  const title = oneLine(given.title, LONGEST_TITLE);
  if (title === '') throw refusal('A task needs a title.');
  if (!ID.test(id))
    throw refusal(
      "An id is up to 100 letters, digits, '.', '_' and '-', and starts with a letter or digit.",
    );
  const odd = HINT_KEYS.find((key) => given[key] !== undefined && !isHintValue(given[key]));
  if (odd) throw refusal(`'${odd}' must be one name.`);
  const detail = [given.title.length > LONGEST_TITLE && given.title, given.description]
    .filter(Boolean)
    .join('\n\n');
  const text = { title, detail, sections: [] };
  return {
    id,
    ...text,
    status: 'open',
    depends_on: [...new Set(given.depends_on)],
    route: normaliseHints(given),
    workflow: given.workflow,
    role: given.role,
    fingerprint: fingerprintOf(text),
    ticks: [],
  };
}

function freeId(title: string, taken: ReadonlyMap<string, unknown>): string {
  const slug = slugOf(title);
  let id = slug;
  for (let n = 2; taken.has(id); n++) id = `${slug}-${n}`;
  return id;
}

function refusal(message: string): RouterError {
  return new RouterError('usage', message);
}
