import { readBacklog, watchBacklog, type BacklogFolder } from '@cli-router/backlog/internal';
import { messageOf, RouterError, type ErrorCode } from '@cli-router/core/internal';
import { renderHtml, reportOnBacklog } from '@cli-router/report/internal';
import { Hono, type Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { streamSSE } from 'hono/streaming';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ActionQueue } from '../review/action-queue.js';
import type { Served } from '../review/actions.js';
import { pageUpdate, reviewPage } from '../review/page.js';
import { snapshotReader } from '../review/snapshot.js';
import { limitBody, refuseForeigners, requireToken } from './guards.js';
import type { OpenPort } from './listen.js';
import { openApiDocument } from './openapi.js';
import { taskRoutes } from './tasks.js';

const STATUSES: Readonly<Partial<Record<ErrorCode, ContentfulStatusCode>>> = {
  usage: 422,
  not_installed: 422,
  no_sandbox: 422,
  invalid_file: 422,
  busy: 409,
};

export function createApp(served: Served, queue: ActionQueue, port: OpenPort): Hono {
  const { folder } = served;
  const readSnapshot = snapshotReader(served, queue, `/report?key=${port.reportKey}`);
  const app = new Hono();
  app
    .use(secureHeaders({ strictTransportSecurity: false, xFrameOptions: 'DENY' }))
    .use(async (context, next) => {
      context.header('Cache-Control', 'no-store');
      await next();
    })
    .use(refuseForeigners)
    .get('/health', (context) => context.json({ status: 'ok' }))
    .use(requireToken(port), limitBody)
    .get('/', (context) => context.html(reviewPage(served, port.address.token)))
    .get('/page', async (context) => {
      const { task, known = '' } = context.req.query();
      return context.json(pageUpdate(await readSnapshot(task), known.split(',')));
    })
    .get('/report', async (context) =>
      context.html(renderHtml(await reportOnBacklog(readBacklog(folder), { details: true }))),
    )
    .get('/events', (context) => streamEvents(context, folder))
    .get('/openapi.json', (context) => context.json(openApiDocument()))
    .route('/', taskRoutes(served, queue))
    .notFound((context) => context.json({ error: 'No such route. See /openapi.json.' }, 404))
    .onError((error, context) => {
      const status = statusOf(error);
      const isBrowser = context.req.header('Accept')?.startsWith('text/html');
      if (status !== 401 || !isBrowser) return context.json({ error: messageOf(error) }, status);
      // The frame holds nothing of the backlog. Its script may still have the token, as after a reload.
      return context.html(reviewPage(served), context.req.path === '/' ? 200 : status);
    });
  return app;
}

function statusOf(error: Error): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status;
  return (error instanceof RouterError ? STATUSES[error.code] : undefined) ?? 500;
}

/** Keeps a tunnel from closing a stream that is quiet for hours. */
const HEARTBEAT_MS = 15_000;

/** Each event is a line of the journal, and its id that line's number, so it holds across restarts. */
function streamEvents(context: Context, backlog: BacklogFolder): Response {
  const seen = context.req.header('Last-Event-ID') ?? '';
  if (!/^\d*$/.test(seen))
    throw new HTTPException(400, { message: 'Last-Event-ID must be the id of an event.' });
  return streamSSE(context, async (stream) => {
    const left = new AbortController();
    stream.onAbort(() => left.abort());
    const heartbeat = setInterval(() => void stream.write(':\n\n'), HEARTBEAT_MS);
    try {
      let line = 0;
      for await (const entry of watchBacklog(backlog, { signal: left.signal })) {
        if (++line > Number(seen))
          await stream.writeSSE({ id: String(line), data: JSON.stringify(entry) });
      }
    } finally {
      clearInterval(heartbeat);
    }
  });
}
