import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import * as facts from '../output/facts.js';
import type { Fact } from '../output/facts.js';
import type { Json } from '../output/json.js';
import { usageBesideCache } from '../output/usage.js';
import type { Provider } from '../provider.js';

export const pi: Provider = {
  name: 'pi',
  title: 'pi',
  programs: ['pi'],
  install: 'npm install -g @mariozechner/pi-coding-agent',
  supports: { readOnly: true, cost: true },
  countsTokens: true,
  models: [],
  efforts: ['off', 'minimal', 'low', 'medium', 'high', 'xhigh'],
  syntax: { model: { names: ['--model'] }, effort: { names: ['--thinking'] } },
  apiKeyVariables: [],
  listModels: {
    args: ['--list-models'],
    read: ({ stdout, stderr }) => readModels(stdout + stderr),
  },
  launch: ({ prompt, access, model, effort, extraArgs }) => ({
    args: [
      ...['--print', '--no-session', '--mode', 'json'],
      ...(access === 'edit' ? [] : ['--tools', 'read,grep,find,ls']),
      ...option('--model', model),
      ...option('--thinking', effort),
      ...extraArgs,
    ],
    stdin: prompt,
  }),
  dialect: {
    readEvent,
    pieces: {
      marker: '_delta"',
      kind: 'assistantMessageEvent.type',
      texts: ['assistantMessageEvent.delta'],
    },
  },
};

/** The columns are the provider, the model and the size of its context. */
function readModels(table: string): string[] {
  const rows = table.matchAll(/^(\S+) {2,}(\S+) {2,}[\d.]+[KM]? /gm);
  return Array.from(rows, ([, provider = '', model = '']) => `${provider}/${model}`);
}

// No event says that the run is over: `agent_end` comes before each retry and compaction too.
function readEvent(event: Json): Fact[] {
  switch (event.text('type')) {
    case 'agent_start':
      return [facts.answer()];
    case 'message_update':
      return [facts.activity('thinking')];
    case 'message_end':
      return event.text('message.role') === 'assistant' ? readMessage(event.at('message')) : [];
    case 'tool_execution_start':
      return [facts.toolCall(event.text('toolName'), event.at('args'))];
    case 'tool_execution_end': {
      const tool = event.text('toolName') ?? 'tool';
      return event.text('result.content.0.text') === `Tool ${tool} not found`
        ? [facts.denied(tool)]
        : [];
    }
    case 'auto_retry_start': {
      const delay = event.number('delayMs');
      return [facts.retrying(unwrapError(event.text('errorMessage') ?? ''), delay && delay / 1000)];
    }
    default:
      return [];
  }
}

/** pi exits 0 after an error too, so only the reason for a message's end tells. */
function readMessage(message: Json): Fact[] {
  const usage = usageBesideCache({
    model: message.text('model'),
    input: message.number('usage.input'),
    output: message.number('usage.output'),
    cached: message.number('usage.cacheRead'),
    written: message.number('usage.cacheWrite'),
    cost: message.number('usage.cost.total'),
  });
  const counted: Fact = { type: 'usage-part', usage };
  const reason = message.text('stopReason');
  if (reason === 'error') {
    return [
      counted,
      facts.failure(unwrapError(message.text('errorMessage') ?? 'The request failed')),
    ];
  }
  const text = message
    .items('content')
    .map((part) => part.text('text') ?? '')
    .join('');
  const ending =
    reason === 'stop'
      ? facts.RECOVERED
      : facts.failure({
          message: `It stopped early (${reason ?? 'no reason'})`,
          kind: 'command_failed',
        });
  return [counted, facts.activity('text', text), facts.answer(text), ending];
}
