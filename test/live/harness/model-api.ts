import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { ToolCall } from './agents.js';
import { installFolder } from './isolation.js';

export type Step =
  | { text: string }
  | { call: ToolCall }
  | { status: keyof typeof ERRORS; message?: string; retryAfter?: number };

/** Steps to take in order, of which the last repeats, or a function that picks each. */
export type Script = Step[] | ((request: ModelRequest) => Step);

/** A request as aimock presents it: in OpenAI's chat shape, whichever API was called. */
export interface ModelRequest {
  model: string;
  messages: { role: string }[];
  tools?: unknown[];
}

const ERRORS = {
  401: { type: 'authentication_error', message: 'Incorrect API key provided.' },
  // No rule knows this one, and no CLI retries it.
  422: { type: 'odd_error', message: 'The flux is misaligned.' },
  429: { type: 'rate_limit_error', message: 'Rate limit reached for requests.' },
  500: { type: 'api_error', message: 'Internal server error' },
};

/** Starts a model API that answers each turn by the script. */
export async function startModelApi(script: Script, model: string) {
  const { LLMock } = createRequire(join(installFolder(), 'package.json'))('@copilotkit/aimock');
  const requests: ModelRequest[] = [];
  const sideRequests: ModelRequest[] = [];
  const mock = new LLMock({ port: 0, host: '127.0.0.1' });

  mock.addFixture({
    match: { predicate: () => true },
    response: (request: ModelRequest) => {
      const step = Array.isArray(script)
        ? script[Math.min(requests.length, script.length - 1)]!
        : script(request);
      // Side calls, such as one for a title, offer at most one tool.
      const isTurn = (request.tools?.length ?? 0) > 1 && !isProbe(request);
      (isTurn ? requests : sideRequests).push(request);
      return responseFor(isTurn || 'status' in step ? step : { text: 'Title' });
    },
  });

  // Grok accepts only the models that the API lists, which are those named in a fixture.
  mock.addFixture({ match: { model }, response: { content: '' } });

  const url: string = await mock.start();
  let stopped: Promise<void> | undefined;
  return { url, requests, sideRequests, stop: () => (stopped ??= mock.stop()) };
}

/** Starts the API of an account that is spent for two hours. Aimock cannot say so in codex's way. */
export async function startSpentApi() {
  const error = {
    type: 'usage_limit_reached',
    message: 'The usage limit has been reached. Try again in 2 hours.',
    resets_at: Math.round(Date.now() / 1000) + 7200,
  };
  const server = createServer((_, response) => {
    response.writeHead(429, { 'content-type': 'application/json', 'retry-after': '7200' });
    response.end(JSON.stringify({ error }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}

export function isProbe({ messages }: ModelRequest): boolean {
  return JSON.stringify(messages).includes('Reply with OK');
}

function responseFor(step: Step) {
  // A limit that asks for a long wait is the hardest case: some CLIs sit it out in silence.
  if ('status' in step) {
    const { status, message = ERRORS[status].message, retryAfter = 50 } = step;
    return { status, error: { ...ERRORS[status], message }, retryAfter };
  }
  const usage = { prompt_tokens: 120, completion_tokens: 30, input_tokens: 120, output_tokens: 30 };
  if ('text' in step) return { content: step.text, usage };
  return {
    toolCalls: [{ name: step.call.name, arguments: JSON.stringify(step.call.input) }],
    usage,
  };
}
