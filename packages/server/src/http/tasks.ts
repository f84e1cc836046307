// The routes that read tasks and act on them. Programs and the page use the same ones.
import {
  backlogReceipt,
  readBacklog,
  taskReceipt,
  type ReceiptTask,
} from '@cli-router/backlog/internal';
import { codeOf, messageOf } from '@cli-router/core/internal';
import { remarkFrom, type ActionOutcome } from '@cli-router/report/internal';
import { Hono, type Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { Action, ActionQueue } from '../review/action-queue.js';
import * as actions from '../review/actions.js';
import { versionOfMerge, versionOfTask } from '../review/buttons.js';
import { ANSWER, NEW_TASK, readBody, REMARK } from './bodies.js';

type TaskAct = (served: actions.Served, task: string) => Promise<ActionOutcome>;

export function taskRoutes(served: actions.Served, queue: ActionQueue): Hono {
  const { folder, handle } = served;
  const all = (): readonly ReceiptTask[] =>
    (handle?.receipt() ?? backlogReceipt(readBacklog(folder))).tasks;
  const lookUp = (id: string): ReceiptTask | undefined =>
    handle ? handle.task(id) : taskReceipt(readBacklog(folder), id);
  const find = (id: string): ReceiptTask => {
    const task = lookUp(id);
    if (!task) throw new HTTPException(404, { message: `There is no task '${id}'.` });
    return task;
  };

  /** Answers with `reply` once the action has ended or, if the client prefers, with 202 at once. */
  const perform = async (
    context: Context,
    action: Action,
    reply: (outcome: ActionOutcome) => object = ({ text }) => ({ message: text }),
  ): Promise<Response> => {
    const { id, outcome } = queue.start(action);
    if (prefersAsync(context)) return context.json({ action: id }, 202);
    const ended = await outcome.catch((error: unknown) => {
      throw codeOf(error) === 'usage' ? conflict(messageOf(error)) : error;
    });
    if (ended.tone === 'bad') throw conflict(ended.text);
    return context.json(reply(ended));
  };

  const onTask = (context: Context, doing: string, act: TaskAct): Promise<Response> => {
    const task = find(context.req.param('id') ?? '');
    const change = `The task has changed, and is now ${task.state.replace('_', ' ')}.`;
    requireVersion(context, versionOfTask(task), change);
    const action = { task: task.id, doing, run: () => act(served, task.id) };
    return perform(context, action, () => lookUp(task.id) ?? { ...task, state: 'dropped' });
  };
  const onBacklog = (context: Context, doing: string, run: Action['run']): Promise<Response> =>
    perform(context, { task: null, doing, run });

  const app = new Hono();
  app
    .get('/tasks', (context) => context.json({ tasks: all() }))
    .post('/tasks', async (context) => {
      const given = await readBody(context, NEW_TASK);
      if (!handle || prefersAsync(context))
        return onBacklog(context, 'Adding', () => actions.add(served, given));
      const { task, created } = handle.add(given);
      context.header('Location', `/tasks/${encodeURIComponent(task.id)}`);
      return context.json(task, created ? 201 : 200);
    })
    .get('/tasks/:id', (context) => context.json(find(context.req.param('id'))))
    .post('/tasks/:id/answer', async (context) => {
      const { text } = await readBody(context, ANSWER);
      return onTask(context, 'Answering', (...task) => actions.answer(...task, text));
    })
    .post('/tasks/:id/continue', async (context) => {
      const { text = '', comments = [] } = await readBody(context, REMARK);
      const remark = remarkFrom(text, comments);
      return onTask(context, 'Sending', (...task) => actions.tell(...task, remark));
    })
    .post('/tasks/:id/accept', (context) => onTask(context, 'Accepting', actions.accept))
    .post('/tasks/:id/discard', (context) => onTask(context, 'Dropping', actions.discard))
    .post('/tasks/:id/retry', (context) => onTask(context, 'Retrying', actions.retry))
    .post('/tasks/:id/cancel', (context) => onTask(context, 'Cancelling', actions.cancel))
    .post('/merge', (context) => {
      requireVersion(context, versionOfMerge(all()), 'The tasks to merge have changed.');
      return onBacklog(context, 'Merging', () => actions.merge(served));
    })
    .post('/resume', (context) => onBacklog(context, 'Starting', () => actions.resume(served)));
  return app;
}

function prefersAsync({ req }: Context): boolean {
  return /\brespond-async\b/i.test(req.header('Prefer') ?? '');
}

/** A page may be a second out of date, and must not act on what its user has not seen. */
function requireVersion({ req }: Context, version: string, change: string): void {
  if ((req.header('If-Match') ?? version) === version) return;
  throw new HTTPException(412, { message: `${change} Nothing was done, so look again.` });
}

function conflict(message: string): HTTPException {
  return new HTTPException(409, { message });
}
