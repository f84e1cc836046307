import { once } from 'node:events';
import { RouterError } from '@cli-router/core/internal';
import { journalReader } from '@cli-router/store/internal';
import type { BacklogFolder } from '../records/folder.js';
import { recordRequest } from '../records/inbox.js';
import {
  backlogReceipt,
  receiptTask,
  type BacklogReceipt,
  type ReceiptTask,
} from '../records/receipt.js';
import { addTask } from '../run/add-task.js';
import type { BacklogContext } from '../run/context.js';
import type { BacklogEntry, BacklogFact, TaskRequest } from '../state/fold.js';
import { standingOf } from '../state/task-states.js';
import type { NewTask } from '../tasks/task.js';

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

  const taskNamed = (name: string): ReceiptTask | undefined => {
    const standing = standingOf(state, name);
    return standing && receiptTask(standing, { top, live: isLive() });
  };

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
    receipt: () => backlogReceipt({ id, dir, top, state, live: isLive() }, options.config),
    stop: ({ afterTask = false } = {}) => {
      if (isLive()) backlog.record({ type: 'stop_requested', after_task: afterTask });
      return result;
    },
    task: taskNamed,
    add: (given) => {
      const added = addTask(context, given);
      const task = taskNamed(added.id);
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
