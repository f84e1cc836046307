import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { AcpReader, providers, readRpcError } from '../../src/internal.js';
import { jsonl, replay } from '../replay.js';
import { build, type Name } from '../request.js';

const reply = (result: object) => ({ jsonrpc: '2.0', id: 1, result });
const update = (fields: object, sessionId = 's1') => ({
  jsonrpc: '2.0',
  method: 'session/update',
  params: { sessionId, update: fields },
});
const chunk = (text: string, more = {}) => ({
  sessionUpdate: 'agent_message_chunk',
  content: { type: 'text', text },
  ...more,
});
const says = (text: string, more = {}) => update(chunk(text, more));
const calls = (more = {}) => update({ sessionUpdate: 'tool_call', toolCallId: 't', ...more });
const completed = update({
  sessionUpdate: 'tool_call_update',
  toolCallId: 't',
  status: 'completed',
});
const costs = (amount: number, currency = 'USD') =>
  update({ sessionUpdate: 'usage_update', used: 9, size: 99, cost: { amount, currency } });
const opened = reply({ sessionId: 's1' });
const ended = reply({ stopReason: 'end_turn' });
const turn = (...messages: object[]) => replay('acp', { stdout: jsonl(opened, ...messages) });

test.each([
  ['chunks are joined', [says('All '), says('done.')], 'All done.'],
  ['a tool call ends a message', [says('Looking.'), calls(), says('Done.')], 'Done.'],
  ['so does a new id', [says('A', { messageId: '1' }), says('B', { messageId: '2' })], 'B'],
  ['a blank one does not', [says('A', { messageId: '1' }), says('\n', { messageId: '2' })], 'A'],
  ['nor news of a call', [calls(), says('All '), completed, says('done.')], 'All done.'],
  ['a sub-agent', [calls({ kind: 'think' }), says('Sub.'), completed, says('Own.')], 'Own.'],
  ['another session', [says('Own.'), update(chunk('Other.'), 's2')], 'Own.'],
  ['a loaded past', [says('Old.'), reply({}), says('New.')], 'New.'],
  ['an unknown update', [says('Done.'), update({ sessionUpdate: 'novel' })], 'Done.'],
  ['an intention is none', [says('I will edit it.'), calls()], ''],
])('the answer is the last message: %s', (_, messages, answer) => {
  expect(turn(...messages, ended)).toMatchObject({ answer, error: undefined, sessionId: 's1' });
});

test('how text and bytes are cut changes neither the answer nor what is shown', () => {
  const pieces = fc.array(fc.constantFrom('ab', ' ', '\n', 'é', '✓'), { maxLength: 12 });
  fc.assert(
    fc.property(pieces, fc.integer({ min: 1, max: 99 }), (texts, chunkSize) => {
      const stdout = jsonl(opened, ...texts.map((text) => says(text)), ended);
      const { answer, signals } = replay('acp', { stdout, chunkSize });
      const lines = texts.join('').split('\n');
      expect(answer).toBe(texts.join(''));
      expect(signals.flatMap((signal) => ('text' in signal && signal.text) || [])).toEqual(
        lines.flatMap((line) => line.trim() || []),
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('text after the reply is kept, and does not reopen the turn', () => {
  const { answer, types } = turn(says('All '), ended, says('done.'), calls());
  expect([answer, types.at(-1)]).toEqual(['All done.', 'finished']);
});

test.each([
  [[says('Working. '), says('Error: 429 Too many'), says('\n'), ended], 'Error: 429 Too many'],
  [[says('Err'), says('or: no'), says(' key'), ended], 'Error: no key'],
  [[says('Half'), reply({ stopReason: 'max_tokens' })], 'It reached its limit on output tokens'],
  [[says('Half'), reply({ stopReason: 'novel' })], "It stopped for the reason 'novel'"],
  [[says('All done.')], 'It exited before the end of its turn'],
  [[says('It prints '), says('Error: x'), says(' now.'), ended], undefined],
])('the error of %j', (messages, message) => {
  expect(turn(...messages).error?.message).toBe(message);
});

test.each([
  [-32000, 'Sign in', undefined, { message: 'Sign in', kind: 'auth_required' }],
  [-32603, 'Internal error: Agent error', '429 Slow down', { message: '429 Slow down' }],
  [-32603, 'Internal error', { details: '401 Bad key' }, { message: '401 Bad key' }],
  [-32603, 'Internal error: Bad key', { message: 'Bad key' }, { message: 'Bad key' }],
  [-32603, 'Internal error: Bad key', { errorName: 'APIError' }, { message: 'Bad key: APIError' }],
  [-32603, 'Internal error', undefined, { message: 'Internal error', kind: 'command_failed' }],
  [429, '{"error": {"message": "Slow down"}}', undefined, { message: 'Slow down', status: 429 }],
])('error %d, %s, with %j', (code, message, data, expected) => {
  expect(readRpcError({ code, message, data })).toEqual(expected);
});

test.each([
  [{ inputTokens: 100, totalTokens: 155 }, 120, 35],
  [{ inputTokens: 120, totalTokens: 155 }, 120, 35],
  [{ inputTokens: 120, totalTokens: 150 }, 120, 30],
])('counts each token of %j once', (counts, input_tokens, output_tokens) => {
  const usage = { ...counts, outputTokens: 30, cachedReadTokens: 20, thoughtTokens: 5 };
  expect(turn(costs(0.5), reply({ stopReason: 'end_turn', usage })).usage).toEqual({
    input_tokens,
    output_tokens,
    cached_tokens: 20,
    cost_usd: 0.5,
  });
});

test('what is not known to be right is unknown', () => {
  const counted = reply({ stopReason: 'end_turn', usage: { inputTokens: 1, outputTokens: 2 } });
  const stdout = jsonl(opened, calls(), costs(5, 'EUR'), counted);
  expect(Object.values(replay('kilo', { stdout }).usage)).toEqual([null, null, null, null]);
});

const OPTIONS = ['allow_always', 'reject_always', 'reject_once', 'allow_once'];

function choice(name: Name, access: 'edit' | 'read-only', toolCall: object, kinds = OPTIONS) {
  const reader = new AcpReader(providers[name], { prompt: '', turn: build(name, { access }).acp });
  reader.push('stdout', Buffer.from(jsonl(opened, calls({ kind: 'read' }))));
  const options = kinds.map((kind) => ({ kind, optionId: kind }));
  return reader.choosePermission({ toolCall: { toolCallId: 'other', ...toolCall }, options });
}

test('a read-only stage allows four kinds of call, and an edit stage all', () => {
  const kinds = 'read search think fetch edit delete move execute switch_mode other novel'.split(
    ' ',
  );
  const allowed = (access: 'edit' | 'read-only') =>
    [...kinds, undefined].filter((kind) => choice('acp', access, { kind }) === 'allow_once');
  expect(allowed('read-only')).toEqual(['read', 'search', 'think', 'fetch']);
  expect(allowed('edit')).toEqual([...kinds, undefined]);
});

test('a kind may have been given earlier, and may mislead', () => {
  expect(choice('acp', 'read-only', { toolCallId: 't' })).toBe('allow_once');
  expect(choice('acp', 'read-only', { toolCallId: 't', kind: 'edit' })).toBe('reject_once');
  expect(choice('cline', 'read-only', { kind: 'think', title: 'spawn_agent: x' })).toBe(
    'reject_once',
  );
});

test('a lasting choice is made only where there is no other way to edit', () => {
  const lasting = ['allow_always', 'reject_always'];
  expect(choice('acp', 'edit', { kind: 'edit' }, lasting)).toBe('allow_always');
  expect(choice('acp', 'read-only', { kind: 'read' }, lasting)).toBeUndefined();
  expect(choice('acp', 'read-only', { kind: 'edit' }, lasting)).toBeUndefined();
});

test('a program that speaks no ACP is judged by what it printed', () => {
  const error = (stdout: string, exitCode: number) => replay('goose', { stdout, exitCode }).error;
  expect(error('Error: no such command: acp\n', 1)?.message).toContain('no such command');
  expect(error('y\n'.repeat(100_000), 0)?.message).toContain('without a word');
});

test('a message that redaction has garbled ends the attempt', () => {
  const stdout = `{"jsonrpc":"2.0","id":[REDACTED:DEBUG],"result":{}}\n${jsonl(says('Hi'), ended)}`;
  const { types, error } = replay('acp', { stdout });
  expect([types, error?.message]).toEqual([['finished'], expect.stringContaining('garbles')]);
});

test('a crash is judged by stderr, and never by the transcript', () => {
  const stdout = jsonl(opened, says('Fix the 429 rate limit'));
  expect(replay('acp', { stdout, exitCode: 1 }).error?.kind).toBe('command_failed');
  const { error } = replay('acp', { stdout, stderr: 'Error: out of memory\n', exitCode: 1 });
  expect(error?.message).toBe('Error: out of memory');
});

const endOf = (name: Name, access: 'edit' | 'read-only', ...messages: object[]) => {
  const reader = new AcpReader(providers[name], { prompt: '', access });
  reader.push('stdout', Buffer.from(jsonl(opened, ...messages)));
  return reader.finish({ exitCode: 0 });
};

test.each([
  ['goose', 'Ran into this error: Rate limit exceeded: slow down.', /Rate limit exceeded/],
  ['goose', 'Network error: reset\n\nPlease resend your message to try again.', /^Network error/],
  ['autohand', 'Autohand exited with code 1.\n\nQuota exceeded\n', /Quota exceeded/],
  [
    'autohand',
    '\n> **Error:** Autohand exited with code 1\n> Quota exceeded\n',
    /\nQuota exceeded/,
  ],
] as const)('%s fails a turn that it ends with %j', (name, text, message) => {
  const { error } = endOf(name, 'edit', calls(), says('Half of it is '), says(text), ended);
  expect(error?.message).toMatch(message);
});

test('an answer that only mentions such words is an answer', () => {
  const text = 'Network error: handled. It now says "Please resend your message to try again."';
  expect(endOf('goose', 'edit', says(text), ended)).toMatchObject({
    answer: text,
    error: undefined,
  });
});

test.each([
  ['edit', 'I have begun to', false],
  ['edit', 'All there.\n\n**STATUS: DONE**', true],
  ['edit', 'QUESTION: Which port?', true],
  ['read-only', 'The plan is to', false],
  ['read-only', 'The plan.\nSTATUS: DONE', true],
  ['read-only', '', false],
] as const)(
  'kimi, which fails in silence, with %s access and %j is done: %s',
  (access, text, isDone) => {
    expect(endOf('kimi', access, says(text), ended).error === undefined).toBe(isDone);
  },
);

test('kimi is asked for a closing line, which is no part of its answer', () => {
  expect(build('kimi', { access: 'read-only' }).acp?.prompt).toContain('"STATUS: DONE"');
  expect(endOf('kimi', 'read-only', says('{\n}\n\nSTATUS: DONE\n'), ended).answer).toBe('{\n}');
});

test("gptme's greeting is no part of its answer", () => {
  const greeting = says('ℹ️ New session\nUsing model: m');
  expect(endOf('gptme', 'edit', greeting, says('Done.'), ended).answer).toBe('Done.');
});

test("gptme's reason for cancelling a turn is the error", () => {
  const cancelled = reply({ stopReason: 'cancelled' });
  expect(endOf('gptme', 'edit', says('⚠️ No API key found'), cancelled).error).toEqual({
    message: 'No API key found',
  });
});
