import type { ReportedError } from '@cli-router/core/internal';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import * as facts from '../output/facts.js';
import type { Fact } from '../output/facts.js';
import type { Json } from '../output/json.js';
import { usageBesideCache } from '../output/usage.js';
import type { Provider } from '../provider.js';

export const hermes: Provider = {
  name: 'hermes',
  title: 'Hermes Agent',
  programs: ['hermes'],
  install: 'see https://github.com/NousResearch/hermes-agent',
  untested: true,
  supports: { readOnly: false, cost: false },
  countsTokens: true,
  models: [],
  efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max', 'ultra'],
  syntax: {
    subcommand: 'chat',
    model: { names: ['--model', '-m'] },
    effort: { names: ['--reasoning'] },
  },
  apiKeyVariables: [],
  launch: ({ prompt, access, model, effort, extraArgs }) => ({
    args: [
      ...['chat', '--query-file', '-', '--format', 'stream-json'],
      ...(access === 'edit' ? ['--yolo'] : []),
      ...option('--model', model),
      ...option('--reasoning', effort),
      ...extraArgs,
    ],
    stdin: prompt,
  }),
  dialect: {
    readEvent,
    pieces: { marker: '"text"', kind: 'type', texts: ['text'] },
    finalError,
    noise: /^session_id: /,
  },
};

function readEvent(event: Json): Fact[] {
  switch (event.text('type')) {
    case 'system':
      return [facts.session(event.text('session_id'))];
    case 'text':
      return [facts.activity('text', event.text('text'))];
    case 'tool_use':
      return [facts.toolCall(event.text('name'), event.at('input'))];
    case 'result':
      return readResult(event);
    default:
      return [];
  }
}

function readResult(event: Json): Fact[] {
  const usage = usageBesideCache({
    input: event.number('tokens.input'),
    output: event.number('tokens.output'),
    cached: event.number('tokens.cache_read'),
    written: event.number('tokens.cache_write'),
  });
  const error = event.text('error');
  return [
    facts.session(event.text('session_id')),
    { type: 'usage', usage },
    error ? facts.failure(unwrapError(error)) : facts.answer(event.text('text')),
    facts.FINISHED,
  ];
}

/** Some releases give up with exit 0, and print the error in place of the answer. */
function finalError({ answer, stdout, error }: FinalOutput): ReportedError | undefined {
  const text = (answer ?? stdout).trim();
  return /^\W*API call failed after \d+ retries/.test(text) ? unwrapError(text) : error;
}
