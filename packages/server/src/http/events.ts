import { watchBacklog, type BacklogFolder } from '@cli-router/backlog/internal';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { streamSSE } from 'hono/streaming';

/** Keeps a tunnel from closing a stream that is quiet for hours. */
const HEARTBEAT_MS = 15_000;

/** Each event is a line of the journal, and its id that line's number, so it holds across restarts. */
export function streamEvents(context: Context, backlog: BacklogFolder): Response {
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
