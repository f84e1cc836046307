import type { BacklogHandle } from '@cli-router/backlog/internal';
import { messageOf, RouterError, type ErrorCode } from '@cli-router/core/internal';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { streamEvents } from './events.js';
import { limitBody, refuseForeigners, requireToken } from './guards.js';
import { openApiDocument } from './openapi.js';
import { livePage } from './page.js';
import { taskRoutes } from './tasks.js';

const STATUSES: Readonly<Partial<Record<ErrorCode, ContentfulStatusCode>>> = {
  usage: 422,
  not_installed: 422,
  no_sandbox: 422,
  invalid_file: 422,
  busy: 409,
};

export function createApp(backlog: BacklogHandle, access: { token: string; port: number }): Hono {
  const app = new Hono();
  app
    .use(secureHeaders({ strictTransportSecurity: false, xFrameOptions: 'DENY' }))
    .use(async (context, next) => {
      context.header('Cache-Control', 'no-store');
      await next();
    })
    .use(refuseForeigners)
    .get('/health', (context) => context.json({ status: 'ok' }))
    .use(requireToken(access), limitBody)
    .get('/', async (context) => context.html(await livePage(backlog)))
    .get('/events', (context) => streamEvents(context, backlog))
    .get('/openapi.json', (context) => context.json(openApiDocument()))
    .route('/tasks', taskRoutes(backlog))
    .notFound((context) => context.json({ error: 'No such route. See /openapi.json.' }, 404))
    .onError((error, context) => context.json({ error: messageOf(error) }, statusOf(error)));
  return app;
}

function statusOf(error: Error): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status;
  return (error instanceof RouterError ? STATUSES[error.code] : undefined) ?? 500;
}
