import { describe, expect, test } from '@jest/globals';
import { init, jsonl, replay, result, says } from '../replay.js';

const read = (...events: object[]) => replay('claude', { stdout: jsonl(init, ...events) });
const running = (...tasks: object[]) => ({
  type: 'system',
  subtype: 'background_tasks_changed',
  tasks,
});
const ended = (task_id: string, status = 'completed') => ({
  type: 'system',
  subtype: 'task_notification',
  task_id,
  status,
});
const helper = { task_id: 'a', task_type: 'local_agent', description: 'Write the tests' };
const server = { task_id: 'b', task_type: 'local_bash', description: 'npm start' };

describe("claude's background tasks", () => {
  test('a result is not the end while a subagent works, and every result is kept', () => {
    const early = [running(helper), result('A helper is on it.')];
    expect(read(...early).types).toEqual([]);
    expect(read(...early, ended('a'), running(), result('It is written.'))).toMatchObject({
      answer: 'A helper is on it.\n\nIt is written.',
      error: undefined,
      signals: [{ type: 'finished' }],
    });
  });

  test.each([[[]], [[ended('a', 'stopped'), running()]]])(
    'a process that ends before its subagent has failed',
    (closing) => {
      expect(read(running(helper), result('On it.'), ...closing).error).toMatchObject({
        kind: 'command_failed',
        message: expect.stringContaining('Write the tests'),
      });
    },
  );

  test('a command is waited for, but not for ever, and is named if it is cut off', () => {
    expect(read(running(server), result('Done'), ended('b', 'stopped'), running())).toMatchObject({
      answer: 'Done',
      error: undefined,
      unfinished: ['npm start'],
      signals: [{ type: 'finished', waitSeconds: 660 }],
    });
    const after = (status: string) =>
      read(running(server), result('Done'), ended('b', status), init, result('Over')).unfinished;
    expect([after('completed'), after('stopped')]).toEqual([[], ['npm start']]);
  });

  test('a task that the model stopped, or that is housekeeping, holds nothing up', () => {
    const stopped = [running(helper), ended('a', 'stopped'), running({ ...helper, ambient: true })];
    expect(read(...stopped, result('Done')).signals).toEqual([{ type: 'finished' }]);
  });

  test('the start of another turn reopens a result', () => {
    expect(read(result('Done'), init).types).toEqual(['finished', 'activity']);
  });

  test("the turns' tokens add up, subagents' included, and the cost is the last", () => {
    const turn = (total_cost_usd: number, more = {}) =>
      result('Done', { usage: { input_tokens: 100, output_tokens: 10 }, total_cost_usd, ...more });
    expect(read(turn(0.1), turn(0.3)).usage).toMatchObject({ output_tokens: 20, cost_usd: 0.3 });

    const model = { inputTokens: 100, cacheReadInputTokens: 50, outputTokens: 10 };
    const all = { model_usage_since_last_result: { opus: model, haiku: model } };
    expect(
      read(turn(0.3, all), turn(0.3, { model_usage_since_last_result: {} })).usage,
    ).toMatchObject({
      input_tokens: 300,
      cached_tokens: 100,
      output_tokens: 20,
      cost_usd: 0.3,
    });
  });
});

describe('a process that was killed', () => {
  const message = (id: string, output_tokens: number) => ({
    type: 'assistant',
    message: { id, content: [], usage: { input_tokens: 100, output_tokens } },
  });
  const streamed = [message('m1', 1), message('m2', 5), message('m1', 30)];

  test.each(['claude', 'grok', 'qwen'] as const)('%s counts each streamed message once', (name) => {
    const earlier = { input_tokens: 50, output_tokens: 5, cached_tokens: null, cost_usd: 0.1 };
    const output = { exitCode: 137, continues: { id: 's-1', usage: earlier } };
    expect(replay(name, { ...output, stdout: jsonl(init, ...streamed) }).usage).toMatchObject({
      input_tokens: 200,
      output_tokens: 35,
      cost_usd: null,
    });
  });

  test('a total replaces the messages before it, and not those after it', () => {
    const total = result('Done', { usage: { input_tokens: 200, output_tokens: 60 } });
    expect(read(...streamed, total).usage.output_tokens).toBe(60);
    expect(read(...streamed, total, message('m3', 7)).usage.output_tokens).toBe(67);
  });

  test("claude's partial messages give the final count", () => {
    const event = { type: 'message_delta', usage: { output_tokens: 30 } };
    const delta = { type: 'stream_event', event, api_message_id: 'm1' };
    expect(read(message('m1', 1), delta).usage).toMatchObject({
      input_tokens: 100,
      output_tokens: 30,
    });
  });

  test('thousands of messages all count', () => {
    const many = Array.from({ length: 2500 }, (_, index) => message(`m${index}`, 2));
    expect(read(...many).usage.output_tokens).toBe(5000);
  });
});

describe("cursor's answer", () => {
  const call = { type: 'tool_call', subtype: 'started', tool_call: { readToolCall: {} } };
  test.each([
    ['is its last message', [says('I will look.'), call, says('PASS')], 'PASS'],
    ['may come in pieces', [says('I will look.'), call, says('PA'), says('SS')], 'PASS'],
    ['may come before a tool call', [says('I will look.'), call, says('PASS'), call], 'PASS'],
    ['is the result, if nothing was streamed', [], 'I will look.PASS'],
    [
      'is the result, if the stream repeats itself',
      [says('PASS'), says('PASS')],
      'I will look.PASS',
    ],
  ])('%s', (_, events, answer) => {
    const stdout = jsonl(init, ...events, result('I will look.PASS'));
    expect(replay('cursor', { stdout }).answer).toBe(answer);
  });
});
