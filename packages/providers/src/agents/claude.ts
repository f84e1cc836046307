import type { FailurePatterns, ReportedError, ReportedKind } from '@cli-router/core';
import { PLAIN_ID } from '../conversation.js';
import { unwrapError } from '../errors/unwrap.js';
import { option } from '../invocation/option.js';
import { activity, type Fact, failure, FINISHED, retrying } from '../output/facts.js';
import { Json } from '../output/json.js';
import {
  messageUsage,
  readMessageEvent,
  readResult,
  resultError,
} from '../output/message-events.js';
import { sum } from '../output/usage.js';
import type { Provider } from '../provider.js';

const HEADLESS = ['-p', '--output-format', 'stream-json', '--verbose'];

const ACCESS = {
  // Withholding the tools holds even against the user's own allow rules; denying them does not.
  'read-only': ['--permission-mode', 'dontAsk', '--tools=Read,Grep,Glob,WebFetch,WebSearch'],
  edit: ['--permission-mode', 'acceptEdits', '--allowedTools=Bash'],
};

/** The codes that settle the kind. `server_error` does not: it covers timeouts too. */
const KINDS = new Map<string | undefined, ReportedKind>([
  ['no_credential', 'auth_required'],
  ['authentication_failed', 'auth_required'],
  ['usage_limit_reached', 'usage_limit'],
  ['rate_limit', 'usage_limit'],
  ['billing_error', 'usage_limit'],
  ['connection_failed', 'transport_failure'],
  ['request_timeout', 'timeout'],
  ['model_not_found', 'unsupported_model'],
  ['max_output_tokens', 'command_failed'],
]);

const WORDING: FailurePatterns = [
  {
    kind: 'unsupported_model',
    pattern: /is not available with the Claude \w+ plan|^API Error.*model ID .* isn't supported/,
  },
  {
    kind: 'usage_limit',
    pattern: /^Your .{0,40}(?:usage (?:limit|allocation)|include (?:extra )?usage)/,
  },
  { kind: 'usage_limit', pattern: /(?:Usage credits|Extra usage) (?:is |are )?required/ },
  { kind: 'auth_required', pattern: /^Your apiKeyHelper / },
];

export const claude: Provider = {
  name: 'claude',
  title: 'Claude Code',
  programs: ['claude'],
  install: 'npm install -g @anthropic-ai/claude-code',
  supports: { readOnly: true, cost: true },
  models: ['fable', 'opus', 'sonnet', 'haiku'],
  efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
  syntax: { model: { names: ['--model'] }, effort: { names: ['--effort'] } },
  apiKeyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
  checkLogin: {
    args: ['auth', 'status'],
    read: ({ stdout }) => Json.parse(stdout).boolean('loggedIn'),
  },
  conversations: {
    id: PLAIN_ID,
    inAnotherFolder: true,
    withAnotherModel: true,
    cumulative: ['cost_usd'],
    notFound: /^No conversation found with session ID/m,
  },
  launch: ({ prompt, access, model, effort, extraArgs, failFast, continues }) => ({
    args: [
      ...HEADLESS,
      // Without these, a long answer after one retry would look like a request that is stuck.
      ...(failFast ? ['--include-partial-messages'] : []),
      ...ACCESS[access],
      ...option('--model', model),
      ...option('--effort', effort),
      ...option('--resume', continues?.id),
      ...extraArgs,
    ],
    stdin: prompt,
  }),
  launchProbe: ({ prompt, model, extraArgs }) => ({
    args: [
      ...HEADLESS,
      // `--bare` would be smaller still, but never reads a subscription's login.
      ...['--safe-mode', '--tools=', '--no-session-persistence', '--system-prompt', prompt],
      ...option('--model', model),
      ...extraArgs,
    ],
    env: { CLAUDE_CODE_MAX_RETRIES: '0' },
    stdin: prompt,
  }),
  dialect: { wording: WORDING, readEvent, errorStream: 'stdout', noise: /^\[claude-code:/ },
};

function readEvent(event: Json): Fact[] {
  const type = event.text('type');
  if (type === 'result') {
    const error = resultError(event);
    const facts = readResult(
      event,
      messageUsage(event),
      error && { ...error, kind: kindOf(event) },
    );
    return hasMoreToDo(event) ? facts : [...facts, FINISHED];
  }
  if (event.text('subtype') === 'api_retry') {
    const delay = event.number('retry_delay_ms');
    return [retrying(retried(event), delay && delay / 1000)];
  }
  if (type === 'rate_limit_event') return readRateLimit(event.at('rate_limit_info'));
  if (type === 'assistant' && event.text('error') !== undefined) {
    // A subagent's failure goes back to the main agent, which carries on.
    return event.at('parent_tool_use_id').exists ? [] : [failure(apiError(event))];
  }
  if (type === 'stream_event' && event.text('event.type') === 'content_block_start') {
    return [activity('thinking')];
  }
  return readMessageEvent(event);
}

/** Queued turns and background agents each bring another result. */
function hasMoreToDo(result: Json): boolean {
  const agents = result.at('subagent_stats');
  const killed = agents.items('killed').map(({ value }) => Number(value));
  const ended = sum(agents.number('completed'), agents.number('failed'), ...killed) ?? 0;
  return (result.number('queued_turn_count') ?? 0) > 0 || (agents.number('spawned') ?? 0) > ended;
}

function kindOf(event: Json): ReportedKind | undefined {
  return KINDS.get(event.text('api_error')) ?? KINDS.get(event.text('error'));
}

function apiError(event: Json): ReportedError {
  const message = event.text('message.content.0.text') ?? 'API error';
  return {
    ...unwrapError(message, event.number('api_error_status')),
    kind: kindOf(event),
    resetsAt: resetTime(event.at('api_error_params.rate_limit_info')),
  };
}

function readRateLimit(limit: Json): Fact[] {
  return limit.boolean('isUsingOverage')
    ? [{ type: 'paid-overage', resetsAt: resetTime(limit) }]
    : [];
}

function resetTime(limit: Json): number | undefined {
  const seconds = limit.number('resetsAt');
  return seconds === undefined ? undefined : seconds * 1000;
}

function retried(event: Json): ReportedError {
  const status = event.number('error_status');
  return status === undefined
    ? { message: 'API Error: no response', kind: kindOf(event) ?? 'transport_failure' }
    : { message: `API Error: ${status} ${event.text('error') ?? ''}`, status, kind: kindOf(event) };
}
