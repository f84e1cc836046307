import { describe, expect, test } from '@jest/globals';
import { init, jsonl, replay, result, says } from '../replay.js';

const usage = {
  input_tokens: 100,
  cache_read_input_tokens: 20,
  cache_creation_input_tokens: 3,
  output_tokens: 7,
};
const toolFailed = (content: string) => ({
  type: 'user',
  message: { content: [{ type: 'tool_result', is_error: true, content }] },
});

describe('claude', () => {
  const read = (...events: object[]) => replay('claude', { stdout: jsonl(init, ...events) });

  test('gives the answer, the session and usage that includes the cache', () => {
    expect(read(says('Hm'), result('Done', { usage, total_cost_usd: 0.5 }))).toMatchObject({
      answer: 'Done',
      error: undefined,
      sessionId: 's-1',
      usage: { input_tokens: 123, cached_tokens: 20, output_tokens: 7, cost_usd: 0.5 },
      types: ['activity', 'finished'],
    });
  });

  test('a limit keeps the code and reset time of the event before the result', () => {
    const api_error_params = { rate_limit_info: { resetsAt: 1_900_000_000 } };
    const reading = read(
      says('No more', { error: 'rate_limit', api_error_params }),
      result('No more', { is_error: true, api_error_status: 429 }),
    );
    expect(reading).toMatchObject({ answer: '', types: ['finished'] });
    expect(reading.error).toEqual({
      message: 'No more',
      status: 429,
      kind: 'usage_limit',
      resetsAt: 1_900_000_000_000,
    });
  });

  test('announces retries, and the first sign of an answer ends them', () => {
    const retry = { type: 'system', subtype: 'api_retry', error: 'unknown' };
    const started = { type: 'stream_event', event: { type: 'content_block_start' } };
    expect(read({ ...retry, error_status: 529 }, retry, started).signals).toMatchObject([
      { type: 'retrying', error: { status: 529 } },
      { type: 'retrying', error: { kind: 'transport_failure' } },
      { type: 'activity' },
    ]);
  });

  test('says how long it will wait', () => {
    const retry = { type: 'system', subtype: 'api_retry', retry_delay_ms: 50_000 };
    expect(read(retry).signals).toMatchObject([{ type: 'retrying', delaySeconds: 50 }]);
  });

  test('paid overage is noted, with the end of the limit that it stands in for', () => {
    const limit = (isUsingOverage: boolean) => ({
      type: 'rate_limit_event',
      rate_limit_info: { status: 'rejected', resetsAt: 1_900_000_000, isUsingOverage },
    });
    expect(read(limit(false), result('Done')).paidOverage).toBeUndefined();
    expect(read(limit(true), result('Done'))).toMatchObject({
      error: undefined,
      paidOverage: { resetsAt: 1_900_000_000_000 },
    });
  });

  test('an error does not stand if it was a subagent’s, or if work went on', () => {
    const failed = says('No more', { error: 'rate_limit' });
    expect(read({ ...failed, parent_tool_use_id: 't-1' }).error).toBeUndefined();
    expect(read(failed, says('Back again')).error).toBeUndefined();
  });

  test.each([
    [{ queued_turn_count: 1 }, []],
    [{ subagent_stats: { spawned: 2, completed: 1 } }, []],
    [{ subagent_stats: { spawned: 2, completed: 1, killed: { user: 1 } } }, ['finished']],
  ])('a result with %j signals %j', (fields, types) => {
    expect(read(result('Done', fields)).types).toEqual(types);
  });

  test('lists denied and withheld tools, but not tools that failed', () => {
    const permission_denials = [{ tool_name: 'Bash', tool_input: { command: 'rm\n-r x' } }];
    const { denied } = read(
      toolFailed('<tool_use_error>Error: No such tool available: Write</tool_use_error>'),
      toolFailed('Exit code 1'),
      result('Done', { permission_denials }),
    );
    expect(denied).toEqual(['Write', 'Bash rm -r x']);
  });
});

describe('grok', () => {
  const failed = (error: string) => ({ type: 'result', is_error: true, errors: [error] });

  test('its "internal error" is unwrapped', () => {
    const json = failed('Internal error: {\n "message": "Try later",\n "http_status": 503\n}');
    expect(replay('grok', { stdout: jsonl(json) }).error).toMatchObject({
      message: 'Try later',
      status: 503,
    });
    const stderr = 'Error: Internal error: "No entry\\n  Model: g"\n';
    expect(replay('grok', { stderr, exitCode: 1 }).error?.message).toBe('No entry\n  Model: g');
  });

  test.each([
    jsonl(failed('cancelled')),
    JSON.stringify({ text: 'I will', stopReason: 'cancelled' }, null, 2),
  ])('a cancelled turn fails despite exit 0', (stdout) => {
    expect(replay('grok', { stdout }).error?.kind).toBe('command_failed');
  });

  test('its single object gives the answer, and a failure still counts its tokens', () => {
    const document = { text: 'Done', stopReason: 'end_turn', sessionId: 's-2' };
    expect(replay('grok', { stdout: jsonl(document) })).toMatchObject({
      answer: 'Done',
      sessionId: 's-2',
    });
    const stdout = jsonl({ type: 'error', message: 'Slow down', usage, total_cost_usd: 0 });
    expect(replay('grok', { stdout, exitCode: 1 })).toMatchObject({
      error: { message: 'Slow down' },
      usage: { output_tokens: 7, cost_usd: null },
    });
  });
});

describe('qwen', () => {
  const errorIn = (text: string) => replay('qwen', { stdout: jsonl(result(text)) }).error?.message;

  test('an API error inside a successful result is a failure', () => {
    expect(errorIn('[API Error: 401 Bad key]')).toBe('[API Error: 401 Bad key]');
    expect(errorIn('First I will[API Error: terminated]')).toBe('[API Error: terminated]');
    expect(errorIn('[API Error: 429 No]\nPlease wait and try again.')).toContain('429 No');
  });

  test.each([
    'It used to print [API Error: 429 No]',
    'It printed:\n[API Error: 429 No]\nThat is fixed.',
    'It printed:\n[API Error: 429 No]\nThat is fixed, see [the docs]',
  ])('an answer that quotes one is not: %j', (text) => {
    expect(errorIn(text)).toBeUndefined();
  });

  test('a request logged after the result does not reopen it', () => {
    const stdout = `${jsonl(result('Done'))}[log_a1] connection failed - retrying\n`;
    expect(replay('qwen', { stdout }).types).toEqual(['finished']);
  });

  test('its request log shows retries, and when they end', () => {
    const log = [
      '[log_a1] connection failed - retrying, 3 attempts remaining',
      '[log_b2, retryOf: log_a1] post http://api/v1 failed with status 429 in 4ms - retrying',
      '[log_c3, retryOf: log_a1] post http://api/v1 succeeded with status 200 in 9ms',
    ];
    expect(replay('qwen', { stdout: `${jsonl(init)}${log.join('\n')}\n` }).signals).toMatchObject([
      { type: 'retrying', error: { kind: 'transport_failure' } },
      { type: 'retrying', error: { status: 429 } },
      { type: 'activity' },
    ]);
  });
});

test('cursor reports tool calls under keys of its own', () => {
  const call = (subtype: string, more = {}) => ({
    type: 'tool_call',
    subtype,
    tool_call: { shellToolCall: { args: { command: 'ls' }, ...more } },
  });
  const rejected = call('completed', { result: { rejected: {} } });
  expect(
    replay('cursor', { stdout: jsonl(init, call('started'), rejected, result('Done')) }),
  ).toMatchObject({
    answer: 'Done',
    denied: ['shell ls'],
    signals: [{ kind: 'tool', text: 'shell ls' }, { type: 'finished' }],
  });
});
