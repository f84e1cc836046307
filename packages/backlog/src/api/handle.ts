import { once } from 'node:events';
import { didYouMean, normaliseHints, oneLine, RouterError } from '@cli-router/core/internal';
import { journalReader } from '@cli-router/store/internal';
import type { Backlog } from '../records/catalog.js';
import type { BacklogFolder } from '../records/folder.js';
import { recordRequest } from '../records/inbox.js';
import {
  backlogReceipt,
  taskReceipt,
  type BacklogReceipt,
  type ReceiptTask,
} from '../records/receipt.js';
import type { BacklogContext, Uses } from '../run/context.js';
import type { BacklogEntry, BacklogFact, TaskRequest } from '../state/fold.js';
import { HINT_KEYS, isHintValue } from '../tasks/draft.js';
import { fingerprintOf } from '../tasks/identity.js';
import { slugOf } from '../tasks/ids.js';
import { LONGEST_TITLE, MOST_TASKS } from '../tasks/limits.js';
import type { NewTask, Task } from '../tasks/task.js';

/** A backlog that this process is running. */
export interface BacklogHandle extends BacklogFolder {
  /** Its whole journal, from the first entry on, however late it is read. It ends with the backlog. */
  readonly events: AsyncIterable<BacklogEntry>;
  /** A task that fails is reported in the receipt. */
  readonly result: Promise<BacklogReceipt>;
  /** As things stand. */
  readonly receipt: () => BacklogReceipt;
  /** One task of that receipt. */
  readonly task: (id: string) => ReceiptTask | undefined;
  /** Ends it as Ctrl+C would, or with `afterTask` once its running tasks have ended. */
  readonly stop: (options?: {
    readonly afterTask?: boolean | undefined;
  }) => Promise<BacklogReceipt>;
  /**
   * Queues a task in a backlog that is fed. It is on disk when this returns.
   * @throws {RouterError} `busy` if its id is another task's; any other if it could never run.
   */
  readonly add: (task: NewTask) => { readonly task: ReceiptTask; readonly created: boolean };
  /**
   * Answers, retries or cancels a task.
   * @throws {RouterError} if the task is in no state for it.
   */
  readonly request: (request: TaskRequest) => void;
}

export function createHandle(
  context: BacklogContext,
  result: Promise<BacklogReceipt>,
): BacklogHandle {
  const { backlog, options, secrets } = context;
  const { id, dir, top, state } = backlog;
  const isLive = (): boolean => state.session?.end === undefined;
  let isOver = false;
  const end = (): void => {
    isOver = true;
    backlog.changes.emit('change');
  };
  result.then(end, end);

  const now = (): Backlog => ({ id, dir, top, state, live: isLive() });

  async function* events(): AsyncGenerator<BacklogEntry> {
    for (const read = journalReader<BacklogFact>(dir); ;) {
      const entries = read();
      if (entries.length > 0) yield* entries;
      else if (isOver) return;
      else await once(backlog.changes, 'change');
    }
  }
  return {
    id,
    dir,
    top,
    result,
    events: { [Symbol.asyncIterator]: events },
    receipt: () => backlogReceipt(now(), options.config),
    stop: ({ afterTask = false } = {}) => {
      if (isLive()) backlog.record({ type: 'stop_requested', after_task: afterTask });
      return result;
    },
    task: (name) => taskReceipt(now(), name),
    add: (given) => {
      const added = addTask(context, given);
      const task = taskReceipt(now(), added.id);
      if (!task) throw new Error(`Task '${added.id}' was not recorded`);
      return { task, created: added.created };
    },
    request: (request) => {
      if (!isLive()) throw new RouterError('usage', 'The backlog has ended.');
      recordRequest(
        backlog,
        'text' in request ? { ...request, text: secrets.redact(request.text) } : request,
      );
    },
  };
}

const ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u;

/**
 * Queues a task, unless it is there already.
 * @throws {RouterError} `busy` if its id is another task's; any other if it could never run.
 */
function addTask(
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
