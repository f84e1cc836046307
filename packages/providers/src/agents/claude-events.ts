import { sumUsage, type ReportedError, type ReportedKind } from '@cli-router/core/internal';
import { unwrapError } from '../errors/unwrap.js';
import * as facts from '../output/facts.js';
import type { BackgroundTask, Fact } from '../output/facts.js';
import type { Json } from '../output/json.js';
import {
  messageCounts,
  messageUsage,
  readMessageEvent,
  readResult,
  resultError,
  streamedUsage,
} from '../output/message-events.js';
import { sum, TOKENS, usageBesideCache, usageOf } from '../output/usage.js';

/** Earlier releases count from nothing when they resume a conversation. */
const FIRST_TO_TOTAL_ON_RESUME = '2.1.277';

/** Claude Code's other windows are those of one model, and do not hold up the rest. */
const WINDOW_MINUTES = new Map<string | undefined, number>([
  ['five_hour', 5 * 60],
  ['seven_day', 7 * 24 * 60],
]);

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

const CAP_REACHED: Fact = { type: 'cap-reached' };

export function readEvent(event: Json): Fact[] {
  switch (event.text('type')) {
    case 'result':
      return readTurn(event);
    case 'system':
      return [...readMessageEvent(event), ...readSystemEvent(event)];
    case 'rate_limit_event':
      return readRateLimit(event.at('rate_limit_info'));
    case 'stream_event':
      return event.text('event.type') === 'content_block_start'
        ? [facts.activity('thinking')]
        : streamedUsage(event.text('api_message_id'), messageCounts(event.at('event')));
    case 'assistant':
      if (event.text('error') === undefined) return readMessageEvent(event);
      // A subagent's failure goes back to the main agent, which carries on.
      return event.at('parent_tool_use_id').exists ? [] : [facts.failure(apiError(event))];
    default:
      return readMessageEvent(event);
  }
}

/** A background task that ends starts another turn, so one process may send several results. */
function readTurn(result: Json): Fact[] {
  const error = resultError(result);
  return [
    readUsage(result),
    ...(result.text('subtype') === 'error_max_budget_usd' ? [CAP_REACHED] : []),
    ...readResult(
      result,
      { type: 'turn-answer', text: result.text('result') ?? '' },
      error && { ...error, kind: kindOf(result) },
    ),
    ...(hasMoreToDo(result) ? [] : [facts.FINISHED]),
  ];
}

/** `usage` leaves out the subagents' tokens, though the cost includes them. */
function readUsage(result: Json): Fact {
  const turn = result.entries('model_usage_since_last_result');
  const isByTurn = result.at('model_usage_since_last_result').exists;
  const models = isByTurn ? turn : result.entries('modelUsage');
  const own = messageUsage(result);
  if (!isByTurn && models.length === 0) return { type: 'turn-usage', usage: own };

  const parts = models.map(([model, counts]) =>
    usageBesideCache({
      model,
      input: counts.number('inputTokens'),
      output: counts.number('outputTokens'),
      cached: counts.number('cacheReadInputTokens'),
      written: counts.number('cacheCreationInputTokens'),
      cost: isGuess(counts) ? undefined : counts.number('costUSD'),
    }),
  );
  const usage = {
    ...sumUsage([usageOf({ input: 0, output: 0, cached: 0 }), ...parts]),
    cost_usd: own.cost_usd,
    cost_source: models.some(([, counts]) => isGuess(counts)) ? ('estimated' as const) : undefined,
  };
  return isByTurn
    ? { type: 'turn-usage', usage }
    : { type: 'usage', usage, cumulative: [...TOKENS, 'cost_usd'] };
}

/** For a model that it has no price for, it goes by that of its default model. */
function isGuess(model: Json): boolean {
  return model.text('costBasis') === 'unknown';
}

function readSystemEvent(event: Json): Fact[] {
  switch (event.text('subtype')) {
    case 'init': {
      const version = event.text('claude_code_version') ?? FIRST_TO_TOTAL_ON_RESUME;
      const isOld = version.localeCompare(FIRST_TO_TOTAL_ON_RESUME, 'en', { numeric: true }) < 0;
      return [{ type: 'turn-started' }, ...(isOld ? [{ type: 'totals-restart' } as const] : [])];
    }
    case 'api_retry': {
      const delay = event.number('retry_delay_ms');
      return [facts.retrying(retried(event), delay && delay / 1000)];
    }
    case 'background_tasks_changed': {
      // Ambient tasks are the CLI's own housekeeping.
      const tasks = event.items('tasks').filter((task) => !task.boolean('ambient'));
      return [{ type: 'tasks', tasks: tasks.map(backgroundTask) }];
    }
    case 'task_notification': {
      const wasStopped = event.text('status') === 'stopped';
      return [{ type: 'task-ended', id: event.text('task_id') ?? '', wasStopped }];
    }
    default:
      return [];
  }
}

function backgroundTask(task: Json): BackgroundTask {
  const type = task.text('task_type') ?? 'task';
  return {
    id: task.text('task_id') ?? '',
    description: task.text('description') ?? type,
    isAgent: /_(?:agent|workflow)$/.test(type),
  };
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
  // `unifiedWindows` is undocumented. The event itself describes the window that is fullest.
  const all = limit.entries('unifiedWindows');
  const named = all.length > 0 ? all : [[limit.text('rateLimitType'), limit] as const];
  const windows = named.flatMap(([name, window]) =>
    facts.quotaWindow(
      WINDOW_MINUTES.get(name),
      window.number('utilization'),
      window.number('resetsAt'),
    ),
  );
  const quota: Fact = { type: 'quota', windows };
  return limit.boolean('isUsingOverage')
    ? [quota, { type: 'paid-overage', resetsAt: resetTime(limit) }]
    : [quota];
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
