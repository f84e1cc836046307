import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** What every model call is said to use. `input` leaves out the cache. */
export const CALL = { input: 10_000, cacheRead: 40_000, cacheWrite: 2000, output: 1000 };

const WEEK_MINUTES = 7 * 24 * 60;

const ANTHROPIC_USAGE = {
  input_tokens: CALL.input,
  cache_read_input_tokens: CALL.cacheRead,
  cache_creation_input_tokens: CALL.cacheWrite,
  output_tokens: 1,
};
const OPENAI_INPUT = CALL.input + CALL.cacheRead + CALL.cacheWrite;
const OPENAI_USAGE = {
  input_tokens: OPENAI_INPUT,
  input_tokens_details: { cached_tokens: CALL.cacheRead, cache_write_tokens: CALL.cacheWrite },
  output_tokens: CALL.output,
  output_tokens_details: { reasoning_tokens: 400 },
  total_tokens: OPENAI_INPUT + CALL.output,
};

/**
 * Stands in front of a mock API. It gives each model call the usage of `CALL`, counts those calls,
 * and says how much of the week's quota is used, in the headers of both providers.
 */
export async function startMeter(upstream: string, weekUsed: (calls: number) => number = () => 0) {
  const resetsAt = Math.round(Date.now() / 1000) + 3 * 86_400;
  const meter = { url: '', calls: 0, stop: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    const body = request.method === 'POST' ? await text(request) : undefined;
    const headers = { 'content-type': 'application/json' };
    const reply = await fetch(upstream + request.url, { method: request.method!, headers, body });
    const isCall = reply.ok && reply.headers.get('content-type') === 'text/event-stream';
    const answer = await reply.text();
    if (isCall) meter.calls++;
    response.writeHead(reply.status, {
      'content-type': reply.headers.get('content-type') ?? 'text/plain',
      ...quotaHeaders(weekUsed(meter.calls), resetsAt),
    });
    response.end(isCall ? answer.replace(/(?<=^data: )\{.*/gm, withUsage) : answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  meter.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return meter;
}

function withUsage(data: string): string {
  const event = JSON.parse(data);
  if (event.type === 'message_start') event.message.usage = ANTHROPIC_USAGE;
  if (event.type === 'message_delta') event.usage = { output_tokens: CALL.output };
  if (event.type === 'response.completed') event.response.usage = OPENAI_USAGE;
  // Aimock knows no namespaces, in which codex keeps its tools for sub-agents.
  if (event.item?.name?.endsWith('_agent')) event.item.namespace = 'collaboration';
  return JSON.stringify(event);
}

function quotaHeaders(used: number, resetsAt: number) {
  const unified = 'anthropic-ratelimit-unified';
  return {
    [`${unified}-status`]: 'allowed',
    [`${unified}-reset`]: resetsAt,
    [`${unified}-representative-claim`]: 'seven_day',
    [`${unified}-7d-utilization`]: used,
    [`${unified}-7d-reset`]: resetsAt,
    'x-codex-primary-used-percent': used * 100,
    'x-codex-primary-window-minutes': WEEK_MINUTES,
    'x-codex-primary-reset-at': resetsAt,
  };
}
