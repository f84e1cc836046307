import { describe, expect, test } from '@jest/globals';
import { jsonl, replay } from '../replay.js';

describe('codex', () => {
  const item = (fields: object) => ({ type: 'item.completed', item: fields });
  const error = (message: string) => ({ type: 'error', message });

  test('the last message is the answer, and an error before it does not stand', () => {
    const stdout = jsonl(
      { type: 'thread.started', thread_id: 't-1' },
      item({ type: 'agent_message', text: 'Looking' }),
      item({ type: 'file_change', status: 'failed', changes: [{ path: 'a.txt' }] }),
      item({ type: 'agent_message', text: 'Done' }),
      error('A passing fault'),
      { type: 'turn.completed', usage: { input_tokens: 9, cached_input_tokens: 4 } },
    );
    const stderr = 'ERROR codex_core::tools::router: error=patch rejected: read-only\n';
    expect(replay('codex', { stdout, stderr })).toMatchObject({
      answer: 'Done',
      error: undefined,
      sessionId: 't-1',
      denied: ['edit a.txt', 'apply_patch'],
      usage: { input_tokens: 9, cached_tokens: 4, output_tokens: null, cost_usd: null },
    });
  });

  test('reconnecting is a retry of its cause, except after one dropped stream, and a failed turn is final', () => {
    const stdout = jsonl(
      error('Reconnecting... 1/5 (stream disconnected before completion)'),
      error('Reconnecting... 2/5 (status 401 (again))'),
      error('Reconnecting... waiting for network'),
      { type: 'turn.failed', error: { message: '{"error":{"message":"No","code":"bad"}}' } },
    );
    expect(replay('codex', { stdout, exitCode: 1 })).toMatchObject({
      error: { message: 'No (bad)' },
      signals: [
        { type: 'retrying', error: { message: 'status 401 (again)' } },
        { type: 'retrying', error: { kind: 'transport_failure' } },
        { type: 'finished' },
      ],
    });
  });
});

describe('gemini', () => {
  const message = (role: string, content: string) => ({ type: 'message', role, content });

  test('the answer is what it said after the last tool call', () => {
    const stdout = jsonl(
      message('user', 'Tidy up'),
      message('assistant', 'Looking'),
      { type: 'tool_use', tool_name: 'replace', parameters: { file_path: 'a.txt' } },
      { type: 'tool_result', tool_id: 'replace__1', error: { type: 'tool_not_registered' } },
      message('assistant', 'Do'),
      message('assistant', 'ne'),
      { type: 'result', status: 'success', stats: { output_tokens: 5 } },
    );
    expect(replay('gemini', { stdout })).toMatchObject({
      answer: 'Done',
      denied: ['replace'],
      usage: { output_tokens: 5 },
    });
  });

  test('its single object sums the tokens of every model', () => {
    const model = { tokens: { prompt: 10, candidates: 2, thoughts: 1, cached: 4 } };
    const stdout = JSON.stringify({ response: 'Done', stats: { models: { a: model, b: model } } });
    expect(replay('gemini', { stdout })).toMatchObject({
      answer: 'Done',
      usage: { input_tokens: 20, output_tokens: 6, cached_tokens: 8 },
    });
  });

  test.each(['', '\nPlease retry in 25s.\nSuggested retry after 25s.'])(
    'says how long it will wait, after a message that ends with %j',
    (more) => {
      const stderr = `Hello\nAttempt 1 failed: Quota exceeded${more}. Retrying after 27500ms...\n`;
      expect(replay('gemini', { stderr }).signals.at(-1)).toMatchObject({
        error: { message: expect.stringContaining('Quota exceeded') },
        delaySeconds: 27.5,
      });
    },
  );

  test('the exit code gives the status that the stream leaves out', () => {
    const stdout = jsonl({ type: 'result', status: 'error', error: { message: 'Nope' } });
    expect(replay('gemini', { stdout, exitCode: 173 }).error?.status).toBe(429);
    expect(replay('gemini', { stdout, exitCode: 41 }).error?.kind).toBe('auth_required');
    expect(replay('gemini', { stdout, exitCode: 1 }).error?.status).toBeUndefined();
  });

  test('retries are on stderr, and so is the error of its JSON mode', () => {
    const report = JSON.stringify(
      { error: { type: 'Error', message: 'Busy', code: 503 } },
      null,
      2,
    );
    const stderr = `Starting\nAttempt 1 failed with status 503. Retrying...\n    at f\n${report}\n`;
    expect(replay('gemini', { stderr, exitCode: 247 })).toMatchObject({
      error: { message: 'Busy', status: 503 },
      signals: [{ type: 'retrying', error: { status: 503 } }],
    });
  });
});

describe('opencode', () => {
  const step = (text: string, reason: string) => [
    { type: 'step_start', sessionID: 's-1' },
    { type: 'text', part: { text } },
    { type: 'step_finish', part: { reason, cost: 0.25, tokens: { input: 5, cache: { read: 1 } } } },
  ];
  const failed = (name: string, data: object) => jsonl({ type: 'error', error: { name, data } });

  test('usage is summed over the steps, and the last one has the answer', () => {
    const stdout = jsonl(...step('Looking', 'tool-calls'), ...step('Done', 'stop'));
    expect(replay('opencode', { stdout })).toMatchObject({
      answer: 'Done',
      error: undefined,
      usage: { input_tokens: 12, cached_tokens: 2, cost_usd: 0.5 },
    });
  });

  test('stopping after a tool call fails despite exit 0', () => {
    const stdout = jsonl(...step('Looking', 'tool-calls'));
    expect(replay('opencode', { stdout }).error?.kind).toBe('command_failed');
  });

  test('an error has its status, and a hidden one is looked up in the log', () => {
    const api = failed('APIError', { message: 'No', statusCode: 401 });
    expect(replay('opencode', { stdout: api, exitCode: 1 }).error?.status).toBe(401);

    const stdout = failed('UnknownError', {
      message: 'Unexpected server error. Check server logs',
    });
    const stderr = 'timestamp=1 level=ERROR error="Model \\"m\\" not found" cause="x"\n';
    expect(replay('opencode', { stdout, stderr, exitCode: 1 }).error?.message).toBe(
      'Model "m" not found',
    );
    expect(replay('opencode', { stdout, exitCode: 1 }).error?.kind).toBe('command_failed');
  });

  test('the log shows its retries', () => {
    const stderr = 'timestamp=1 level=ERROR message="stream error" error.error="Slow down"\n';
    expect(replay('opencode', { stderr, chunkSize: 9 }).signals).toMatchObject([
      { type: 'retrying', error: { message: 'Slow down' } },
    ]);
  });
});

describe('copilot', () => {
  const event = (type: string, data: object) => ({ type, data });

  test('tokens come from the usage file', () => {
    const stdout = jsonl(
      event('tool.execution_complete', { error: { code: 'denied', message: 'Rules: `shell`' } }),
      event('assistant.message', { content: 'Done' }),
      event('assistant.message', { content: 'A subagent', parentToolCallId: 'c-1' }),
      { type: 'result', sessionId: 's-1' },
    );
    const usageText = JSON.stringify({ modelMetrics: { m: { usage: { outputTokens: 8 } } } });
    expect(replay('copilot', { stdout, usageText })).toMatchObject({
      answer: 'Done',
      denied: ['shell'],
      sessionId: 's-1',
      usage: { output_tokens: 8, cost_usd: null },
    });
  });

  test('a failed call is a retry, and a session error is final', () => {
    const stdout = jsonl(
      event('model.call_failure', { failureKind: 'transport', errorMessage: 'Gone' }),
      event('session.error', { errorType: 'quota', message: 'Empty', statusCode: 402 }),
    );
    expect(replay('copilot', { stdout, exitCode: 1 })).toMatchObject({
      error: { message: 'Empty', status: 402, kind: 'usage_limit' },
      signals: [{ type: 'retrying', error: { kind: 'transport_failure' } }],
    });
  });
});

describe('hermes', () => {
  test('the result holds the answer or the error', () => {
    const done = { type: 'result', session_id: 's-1', text: 'Done', tokens: { output: 3 } };
    expect(replay('hermes', { stdout: jsonl({ type: 'text', text: 'Do' }, done) })).toMatchObject({
      answer: 'Done',
      usage: { output_tokens: 3 },
      types: ['activity', 'finished'],
    });
    const stdout = jsonl({ ...done, error: 'No key' });
    expect(replay('hermes', { stdout, exitCode: 1 }).error?.message).toBe('No key');
  });

  test('giving up in place of an answer fails despite exit 0', () => {
    const gaveUp = 'API call failed after 2 retries: HTTP 503';
    expect(replay('hermes', { stdout: gaveUp }).error?.message).toBe(gaveUp);
    expect(replay('hermes', { stdout: `It says:\n${gaveUp}` }).error).toBeUndefined();
  });
});
