import type { ReportedError } from '@cli-router/core';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { Ending } from '../output/dialect.js';
import { type Fact, FINISHED } from '../output/facts.js';
import type { Json } from '../output/json.js';
import { readMessageEvent, readResult } from '../output/message-events.js';
import { usageOf } from '../output/usage.js';
import type { Provider } from '../provider.js';

const APPROVAL_MODE = { 'read-only': 'plan', edit: 'yolo' };

/**
 * An API error is appended to whatever the model had said, with at most a line of advice after it.
 * An answer that quotes one has a space or a quotation mark before it, or more to say after it.
 */
const APPENDED_ERROR =
  /(?<![ `"'])\[API Error: (?!.*\[API Error: ).*\](?:\n(?:Possible quota|Please wait)[^\n]*)?\s*$/s;

export const qwen: Provider = {
  name: 'qwen',
  title: 'Qwen Code',
  programs: ['qwen'],
  install: 'npm install -g @qwen-code/qwen-code',
  supports: { readOnly: true, cost: false },
  models: ['qwen3-coder-plus'],
  efforts: [],
  apiKeyVariables: [],
  launch: ({ prompt, access, model, extraArgs }) => ({
    args: [
      ...['--output-format', 'stream-json', '--approval-mode', APPROVAL_MODE[access]],
      ...option('--model', model),
      ...extraArgs,
    ],
    stdin: prompt,
  }),
  dialect: { readEvent, finalError },
};

function readEvent(event: Json): Fact[] {
  if (event.text('type') !== 'result') return readMessageEvent(event);
  const usage = usageOf({
    input: event.number('usage.input_tokens'),
    output: event.number('usage.output_tokens'),
    cached: event.number('usage.cache_read_input_tokens'),
  });
  return [...readResult(event, usage), FINISHED];
}

/** Qwen reports a failed request as a success, with exit 0. */
function finalError({ answer, stdout, stderr, error }: Ending): ReportedError | undefined {
  if (error) return error;
  const texts = answer === undefined ? [stdout, stderr] : [answer.slice(-8000)];
  const appended = texts.map((text) => APPENDED_ERROR.exec(text)?.[0]).find(Boolean);
  return appended === undefined ? undefined : unwrapError(appended);
}
