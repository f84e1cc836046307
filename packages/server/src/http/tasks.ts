// The routes that read tasks and act on them. Programs and the page use the same ones.
import { backlogReceipt, readBacklog, type ReceiptTask } from '@cli-router/backlog/internal';
import { codeOf, messageOf } from '@cli-router/core/internal';
import { remarkFrom } from '@cli-router/report/internal';
import { Hono, type Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { Action, ActionOutcome, ActionQueue } from '../review/action-queue.js';
import * as actions from '../review/actions.js';
import { versionOfMerge, versionOfTask } from '../review/buttons.js';
import { ANSWER, NEW_TASK, readBody, REMARK } from './bodies.js';

export function taskRoutes(served: actions.Served, queue: ActionQueue): Hono {
  const { folder, handle } = served;
  const all = (): readonly ReceiptTask[] =>
    (handle?.receipt() ?? backlogReceipt(readBacklog(folder))).tasks;
  const lookUp = (id: string): ReceiptTask | undefined =>
    handle ? handle.task(id) : all().find((task) => task.id === id);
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

  const onTask =
    (actionOn: (task: string, context: Context) => Action | Promise<Action>) =>
    async (context: Context): Promise<Response> => {
      const id = context.req.param('id') ?? '';
      const action = await actionOn(id, context);
      const task = find(id);
      requireVersion(
        context,
        versionOfTask(task),
        `The task has changed, and is now ${task.state.replace('_', ' ')}.`,
      );
      return perform(context, action, () => lookUp(id) ?? { ...task, state: 'dropped' });
    };

  const app = new Hono();
  app
    .get('/tasks', (context) => context.json({ tasks: all() }))
    .post('/tasks', async (context) => {
      const given = await readBody(context, NEW_TASK);
      if (!handle || prefersAsync(context)) return perform(context, actions.add(served, given));
      const { task, created } = handle.add(given);
      context.header('Location', `/tasks/${encodeURIComponent(task.id)}`);
      return context.json(task, created ? 201 : 200);
    })
    .get('/tasks/:id', (context) => context.json(find(context.req.param('id'))))
    .post(
      '/tasks/:id/answer',
      onTask(async (task, context) =>
        actions.answer(served, task, (await readBody(context, ANSWER)).text),
      ),
    )
    .post(
      '/tasks/:id/continue',
      onTask(async (task, context) => {
        const { text = '', comments = [] } = await readBody(context, REMARK);
        return actions.tell(served, task, remarkFrom(text, comments));
      }),
    )
    .post('/merge', (context) => {
      requireVersion(context, versionOfMerge(all()), 'The tasks to merge have changed.');
      return perform(context, actions.merge(served));
    })
    .post('/resume', (context) => perform(context, actions.resume(served)));
  for (const name of ['accept', 'discard', 'retry', 'cancel'] as const)
    app.post(
      `/tasks/:id/${name}`,
      onTask((task) => actions[name](served, task)),
    );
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
