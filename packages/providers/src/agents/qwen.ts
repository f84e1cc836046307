import type { FailurePatterns, ReportedError } from '@cli-router/core/internal';
import { PLAIN_ID } from '../conversation.js';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import type { FinalOutput } from '../output/dialect.js';
import { activity, retrying, type Fact } from '../output/facts.js';
import type { Json } from '../output/json.js';
import { readFinalResult, readMessageEvent } from '../output/message-events.js';
import { TOKENS, usageOf, type Counts } from '../output/usage.js';
import type { Provider } from '../provider.js';

const ACCESS = {
  // Plan mode alone gives way to the user's allow rules.
  'read-only': ['--approval-mode', 'plan', '--exclude-tools=run_shell_command,edit,write_file'],
  edit: ['--approval-mode', 'yolo'],
};
const NO_TOOLS = [
  ...['--core-tools=none', '--extensions=none', '--allowed-mcp-server-names=none'],
  '--exclude-tools=agent,skill,tool_search,ask_user_question,exit_plan_mode,task_stop,send_message',
];

/** Qwen retries in silence for many minutes, and no setting stops that; but its OpenAI SDK can log. */
const LOG_REQUESTS = { OPENAI_LOG: 'info' };
const LOGGED_REQUEST =
  /^\[log_.*?\] (?:post \S+ (?:succeeded|failed) with status (\d{3})|(connection \w+))/;

/**
 * An API error is appended to whatever the model had said, with at most a line of advice after it.
 * An answer that quotes one has a space or a quotation mark before it, or more to say after it.
 */
const APPENDED_ERROR =
  /(?<![ `"'])\[API Error: (?:(?!\]\n|\[API Error: ).)*\](?:\n(?:Possible quota|Please wait)[^\n]*)?\s*$/s;

const WORDING: FailurePatterns = [
  { kind: 'usage_limit', pattern: /free tier has been discontinued/ },
];

export const qwen: Provider = {
  name: 'qwen',
  title: 'Qwen Code',
  programs: ['qwen'],
  install: 'npm install -g @qwen-code/qwen-code',
  npmPackage: '@qwen-code/qwen-code',
  supports: { readOnly: true, cost: false },
  countsTokens: true,
  models: ['qwen3.5-plus', 'qwen3-coder-plus'],
  efforts: [],
  syntax: { model: { names: ['--model', '-m'] } },
  apiKeyVariables: [],
  conversations: {
    id: PLAIN_ID,
    accountVariables: ['QWEN_HOME', 'OPENAI_API_KEY', 'OPENAI_BASE_URL'],
    inAnotherFolder: false,
    withAnotherModel: true,
    cumulative: TOKENS,
    notFound: /No saved session found with ID/,
  },
  launch: ({ prompt, access, model, extraArgs, failFast, continues }) => ({
    args: [
      ...['--output-format', 'stream-json', ...ACCESS[access]],
      ...option('--model', model),
      ...option('--resume', continues?.id),
      ...extraArgs,
    ],
    env: failFast ? LOG_REQUESTS : {},
    stdin: prompt,
  }),
  launchProbe: ({ prompt, model, extraArgs }) => ({
    args: [
      ...['--output-format', 'stream-json', '--chat-recording=false', ...NO_TOOLS],
      ...['--system-prompt', prompt],
      ...option('--model', model),
      ...extraArgs,
    ],
    env: LOG_REQUESTS,
    stdin: prompt,
  }),
  dialect: {
    wording: WORDING,
    readEvent,
    log: { markers: ['[log_'], read: readLogLine },
    finalError,
    noise: /^\[log_/,
  },
};

function readEvent(event: Json): Fact[] {
  return event.text('type') === 'result'
    ? readFinalResult(event, usageOf(countTokens(event)))
    : readMessageEvent(event, countTokens);
}

function countTokens(event: Json): Counts {
  return {
    model: event.text('model'),
    input: event.number('usage.input_tokens'),
    output: event.number('usage.output_tokens'),
    cached: event.number('usage.cache_read_input_tokens'),
  };
}

function readLogLine(line: string): Fact[] {
  const [, code, outage] = LOGGED_REQUEST.exec(line) ?? [];
  if (outage) return [retrying({ message: 'API Error: no response', kind: 'transport_failure' })];
  if (!code) return [];
  const status = Number(code);
  return [
    status < 400 ? activity('thinking') : retrying({ message: `API Error: ${code}`, status }),
  ];
}

/** Qwen reports a failed request as a success, with exit 0. */
function finalError({ answer, stdout, stderr, error }: FinalOutput): ReportedError | undefined {
  if (error) return error;
  const texts = answer === undefined ? [stdout, stderr] : [answer.slice(-8000)];
  const appended = texts.map((text) => APPENDED_ERROR.exec(text)?.[0]).find(Boolean);
  return appended === undefined ? undefined : unwrapError(appended);
}
