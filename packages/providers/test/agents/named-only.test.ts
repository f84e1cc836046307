import { describe, expect, test } from '@jest/globals';
import { providers } from '../../src/index.js';
import { jsonl, replay } from '../replay.js';
import { build, names } from '../request.js';

test('read-only is claimed only for what the live tests run, and warned of elsewhere', () => {
  const others = names.slice(names.indexOf('pi'));
  const holding = others.filter(
    (name) => build(name, { access: 'read-only' }).warnings.length === 0,
  );
  expect(holding).toEqual(['pi', 'continue', 'cline', 'droid', 'kilo']);
  expect(others.filter((name) => !providers[name].untested)).toEqual(holding);
});

describe('pi', () => {
  const usage = { input: 100, output: 30, cacheRead: 20, cacheWrite: 0, cost: { total: 0.5 } };
  const says = (text: string, stopReason: string, errorMessage?: string) => ({
    type: 'message_end',
    message: {
      role: 'assistant',
      content: [{ type: 'text', text }],
      usage,
      stopReason,
      errorMessage,
    },
  });
  const refused = {
    type: 'tool_execution_end',
    toolName: 'write',
    result: { content: [{ text: 'Tool write not found' }] },
  };
  const limited = says('', 'error', '429 Rate limit');

  test('answers with its last message, and counts them all', () => {
    const stdout = jsonl(says('Looking', 'toolUse'), refused, says('Done', 'stop'));
    expect(replay('pi', { stdout })).toMatchObject({
      answer: 'Done',
      error: undefined,
      denied: ['write'],
      usage: { input_tokens: 240, output_tokens: 60, cached_tokens: 40, cost_usd: 1 },
    });
  });

  test.each([
    [limited, '429 Rate limit'],
    [says('Half an ans', 'length'), 'It stopped early (length)'],
    [says('Looking', 'toolUse'), 'It stopped early (toolUse)'],
  ])('exit 0 is no success after %j', (last, message) => {
    expect(replay('pi', { stdout: jsonl(last, { type: 'agent_end' }) }).error?.message).toBe(
      message,
    );
  });

  test('announces a retry, and may recover', () => {
    const retry = { type: 'auto_retry_start', delayMs: 2000, errorMessage: '429 Rate limit' };
    const { signals, error } = replay('pi', {
      stdout: jsonl(limited, retry, says('Done', 'stop')),
    });
    expect(signals[0]).toMatchObject({ type: 'retrying', delaySeconds: 2 });
    expect(error).toBeUndefined();
  });

  test('lists its models', () => {
    const stderr = 'provider  model  context  max-out\nmock      large  128K     16.4K  \n';
    expect(providers.pi.listModels?.read({ exitCode: 0, stdout: '', stderr })).toEqual([
      'mock/large',
    ]);
  });
});

test('continue drops a model, and reports its error as JSON', () => {
  expect(build('continue', { model: 'm' })).toMatchObject({
    args: ['--print', '--auto'],
    dropped: [{ field: 'model' }],
  });
  const stderr = '{"status":"error","message":"401 Incorrect API key provided."}\n';
  expect(replay('continue', { stderr, exitCode: 1 }).error?.message).toMatch(/^401 Incorrect/);
});

describe('aider', () => {
  const tokens = 'Tokens: 2.3k sent, 512 received. Cost: $0.01 message, $0.01 session.\n';
  const limit = 'litellm.RateLimitError: RateLimitError: OpenAIException - Rate limit\nreached\n';
  const message = 'litellm.RateLimitError: RateLimitError: OpenAIException - Rate limit reached';

  test.each([
    [`Done.\n\n${tokens}Applied edit to a.py\n`, undefined],
    [`${limit}Retrying in 0.2 seconds...\nDone.\n\n${tokens}`, undefined],
    [`It prints:\n${limit}\n${tokens}`, undefined],
    [`${limit}Retrying in 0.2 seconds...\n${limit}`, message],
    [`Add a.py?\n${tokens}${limit}`, message],
    [`${tokens}Only 3 reflections allowed, stopping.\n`, 'Only 3 reflections allowed, stopping.'],
    ['Aider v0.86.2\n', 'The model never replied'],
  ])('exit 0 after %j', (stdout, error) => {
    expect(replay('aider', { stdout }).error?.message).toBe(error);
  });

  test('a prompt never becomes its shell command', () => {
    const { files } = build('aider', { prompt: '!important is overused' });
    expect(Object.values(files)).toEqual(['Request:\n!important is overused']);
  });
});
