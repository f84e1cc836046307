import type { FailurePatterns } from '@cli-router/core/internal';
import { option } from '../invocation/option.js';
import { activity, denied, describeCall, FINISHED, type Fact } from '../output/facts.js';
import type { Json } from '../output/json.js';
import { readMessageEvent, readResult } from '../output/message-events.js';
import { usageBesideCache } from '../output/usage.js';
import type { Provider } from '../provider.js';

const ACCESS = { 'read-only': ['--mode', 'ask'], edit: ['--force'] };

const WORDING: FailurePatterns = [
  { kind: 'auth_required', pattern: /provided API key is invalid|^The API key was loaded from/ },
  {
    kind: 'transport_failure',
    pattern:
      /\[unavailable\]|\bRetriableError: .*(?:\b[Ss]tream|Iterable) (?:is |was )?(?:closed|ended)\b/,
  },
  { kind: 'command_failed', pattern: /\[(?:invalid_argument|canceled|not_found)\]/ },
];

export const cursor: Provider = {
  name: 'cursor',
  title: 'Cursor CLI',
  // Cursor is installed as `agent` too, a name that too many other programs have.
  programs: ['cursor-agent'],
  install: 'see https://cursor.com/docs/cli/installation',
  untested: true,
  supports: { readOnly: true, cost: false },
  countsTokens: true,
  models: ['auto'],
  efforts: [],
  syntax: { model: { names: ['--model'] } },
  apiKeyVariables: ['CURSOR_API_KEY'],
  listModels: { args: ['models'], read: ({ stdout }) => stdout.match(/^[\w.-]+(?= +- )/gm) ?? [] },
  checkLogin: {
    args: ['status'],
    read: ({ stdout }) => (/logged in/i.test(stdout) ? !/not logged in/i.test(stdout) : undefined),
  },
  launch: ({ prompt, access, model, extraArgs }) => ({
    args: [
      ...['--print', '--trust', '--output-format', 'stream-json'],
      ...ACCESS[access],
      ...option('--model', model),
      ...extraArgs,
    ],
    stdin: prompt,
  }),
  dialect: {
    wording: WORDING,
    readEvent,
    pieces: { marker: '"thinking"', kind: 'type', texts: ['text'] },
  },
};

function readEvent(event: Json): Fact[] {
  switch (event.text('type')) {
    case 'thinking':
      return [activity('thinking', event.text('text'))];
    case 'tool_call':
      return [...readToolCall(event), { type: 'answer-complete' }];
    case 'assistant':
      return [...readMessageEvent(event), ...event.items('message.content').flatMap(readText)];
    case 'result': {
      const usage = usageBesideCache({
        input: event.number('usage.inputTokens'),
        output: event.number('usage.outputTokens'),
        cached: event.number('usage.cacheReadTokens'),
        written: event.number('usage.cacheWriteTokens'),
      });
      // Cursor joins the narration to the answer, with nothing between them.
      const text = event.text('result') ?? '';
      return [{ type: 'usage', usage }, ...readResult(event, { type: 'all-text', text }), FINISHED];
    }
    default:
      return readMessageEvent(event);
  }
}

function readText(block: Json): Fact[] {
  const text = block.text('text') ?? '';
  return text === '' ? [] : [{ type: 'answer-part', text }];
}

/** The call stands under a key that names the tool, such as `shellToolCall`. */
function readToolCall(event: Json): Fact[] {
  const [key = ''] = Object.keys(event.at('tool_call').value ?? {});
  const call = event.at('tool_call').at(key);
  const description = describeCall(key.replace(/ToolCall$/, ''), call.at('args'));
  if (event.text('subtype') === 'started') return [activity('tool', description)];
  return call.at('result.rejected').exists ? [denied(description)] : [];
}
