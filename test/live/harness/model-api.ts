import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ToolCall } from './agents.js';
import { installFolder } from './isolation.js';

export type Step = { text: string } | { call: ToolCall } | { status: 401 | 429 | 500 };

/** A request as aimock presents it: in OpenAI's chat shape, whichever API was called. */
export interface ModelRequest {
  model: string;
  messages: unknown[];
  tools?: unknown[];
}

const ERRORS = {
  401: { type: 'authentication_error', message: 'Incorrect API key provided.' },
  429: { type: 'rate_limit_error', message: 'Rate limit reached for requests.' },
  500: { type: 'api_error', message: 'Internal server error' },
};

/** Starts a model API that answers each turn with the next step. The last step repeats. */
export async function startModelApi(steps: Step[], model: string) {
  const { LLMock } = createRequire(join(installFolder(), 'package.json'))('@copilotkit/aimock');
  const requests: ModelRequest[] = [];
  const mock = new LLMock({ port: 0, host: '127.0.0.1' });

  mock.addFixture({
    match: { predicate: () => true },
    response: (request: ModelRequest) => {
      const step = steps[Math.min(requests.length, steps.length - 1)]!;
      // Side calls, such as one for a title, offer at most one tool.
      const isTurn = (request.tools?.length ?? 0) > 1;
      if (isTurn) requests.push(request);
      return responseFor(isTurn || 'status' in step ? step : { text: 'Title' });
    },
  });

  // Grok accepts only the models that the API lists, which are those named in a fixture.
  mock.addFixture({ match: { model }, response: { content: '' } });

  const url: string = await mock.start();
  let stopped: Promise<void> | undefined;
  return { url, requests, stop: () => (stopped ??= mock.stop()) };
}

function responseFor(step: Step) {
  // A limit that asks for a long wait is the hardest case: some CLIs sit it out in silence.
  if ('status' in step) return { status: step.status, error: ERRORS[step.status], retryAfter: 50 };
  const usage = { prompt_tokens: 120, completion_tokens: 30, input_tokens: 120, output_tokens: 30 };
  if ('text' in step) return { content: step.text, usage };
  return {
    toolCalls: [{ name: step.call.name, arguments: JSON.stringify(step.call.input) }],
    usage,
  };
}
