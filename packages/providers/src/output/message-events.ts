import type { ReportedError, Usage } from '@cli-router/core/internal';
import { unwrapError } from '../errors/unwrap.js';
import * as facts from './facts.js';
import type { Fact } from './facts.js';
import type { Json } from './json.js';
import { plusCache, usageOf, type Counts } from './usage.js';

// Claude Code's stream format, which grok, qwen and cursor have adopted.

/** How these CLIs answer a call to a tool that was withheld from the model. */
const WITHHELD_TOOL = /(?:No such tool available|Tool not found): ([\w-]+)/;

/** Reads the events that come before the result. `count` is the CLI's way of counting tokens. */
export function readMessageEvent(event: Json, count = messageCounts): Fact[] {
  switch (event.text('type')) {
    case 'system':
      return [facts.session(event.text('session_id')), ...namedModel(event)];
    case 'assistant':
      return [
        ...event.items('message.content').flatMap(readBlock),
        ...streamedUsage(event.text('message.id'), count(event.at('message'))),
      ];
    case 'user':
      return event.items('message.content').flatMap(readToolResult);
    default:
      return [];
  }
}

/** Reads a `result` event, but for its usage and its answer, in which the CLIs differ. */
export function readResult(event: Json, answered: Fact, error = resultError(event)): Fact[] {
  return [
    facts.session(event.text('session_id')),
    ...event
      .items('permission_denials')
      .map((call) =>
        facts.denied(facts.describeCall(call.text('tool_name'), call.at('tool_input'))),
      ),
    ...(error ? [facts.answer(), facts.failure(error)] : [answered, facts.RECOVERED]),
  ];
}

/** The only `result` event of a process, which holds its last message. */
export function readFinalResult(event: Json, usage: Usage): Fact[] {
  return [
    { type: 'usage', usage },
    ...readResult(event, facts.answer(event.text('result'))),
    facts.FINISHED,
  ];
}

/** A message that a CLI makes up to hold an error has zeros, which say nothing. */
export function streamedUsage(id: string | undefined, counts: Counts): Fact[] {
  const hasCounts = Boolean(counts.input) || Boolean(counts.output);
  return id !== undefined && hasCounts ? [{ type: 'message-usage', id, counts }] : [];
}

/** The model that an `init` event names. */
function namedModel(event: Json): Fact[] {
  const isInit = (event.text('subtype') ?? event.text('type')) === 'init';
  return isInit ? [{ type: 'model', name: event.text('model') }] : [];
}

export function resultError(event: Json): ReportedError | undefined {
  const subtype = event.text('subtype');
  if (!event.boolean('is_error') && !subtype?.startsWith('error')) return undefined;
  // With an `error_…` subtype, `result` may hold the model's last words, so it comes last.
  const fields = ['errors.0', 'error.message', 'error', 'result'];
  const message = fields.map((field) => event.text(field)).find(Boolean);
  return unwrapError(message ?? subtype ?? 'The turn failed', event.number('api_error_status'));
}

export function messageUsage(event: Json): Usage {
  return usageOf(messageCounts(event));
}

export function messageCounts(event: Json): Counts {
  return plusCache({
    input: event.number('usage.input_tokens'),
    output: event.number('usage.output_tokens'),
    cached: event.number('usage.cache_read_input_tokens'),
    written: event.number('usage.cache_creation_input_tokens'),
    cost: event.number('total_cost_usd'),
    model: event.text('model'),
  });
}

function readBlock(block: Json): Fact[] {
  switch (block.text('type')) {
    case 'text':
      return [facts.activity('text', block.text('text'))];
    case 'thinking':
      return [facts.activity('thinking', block.text('thinking'))];
    case 'tool_use':
      return [facts.toolCall(block.text('name'), block.at('input'))];
    default:
      return [];
  }
}

function readToolResult(block: Json): Fact[] {
  if (!block.boolean('is_error')) return [];
  const tool = WITHHELD_TOOL.exec(block.text('content') ?? '')?.[1];
  return tool ? [facts.denied(tool)] : [];
}
