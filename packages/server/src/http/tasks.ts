import type { BacklogHandle, ReceiptTask, TaskRequest } from '@cli-router/backlog/internal';
import { codeOf, messageOf } from '@cli-router/core/internal';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { ANSWER, NEW_TASK, readBody } from './bodies.js';

export function taskRoutes(backlog: BacklogHandle): Hono {
  const find = (id: string): ReceiptTask => {
    const task = backlog.task(id);
    if (!task) throw new HTTPException(404, { message: `There is no task '${id}'.` });
    return task;
  };
  const ask = (request: TaskRequest): ReceiptTask => {
    find(request.task);
    try {
      backlog.request(request);
    } catch (error) {
      if (codeOf(error) !== 'usage') throw error;
      throw new HTTPException(409, { message: messageOf(error) });
    }
    return find(request.task);
  };
  const app = new Hono();
  app
    .get('/', (context) => context.json({ tasks: backlog.receipt().tasks }))
    .post('/', async (context) => {
      const { task, created } = backlog.add(await readBody(context, NEW_TASK));
      context.header('Location', `/tasks/${encodeURIComponent(task.id)}`);
      return context.json(task, created ? 201 : 200);
    })
    .get('/:id', (context) => context.json(find(context.req.param('id'))))
    .post('/:id/answer', async (context) => {
      const { text } = await readBody(context, ANSWER);
      return context.json(ask({ type: 'task_answered', task: context.req.param('id'), text }));
    })
    .post('/:id/retry', (context) =>
      context.json(ask({ type: 'task_retried', task: context.req.param('id') })),
    )
    .post('/:id/cancel', (context) =>
      context.json(ask({ type: 'task_cancelled', task: context.req.param('id') })),
    );
  return app;
}
