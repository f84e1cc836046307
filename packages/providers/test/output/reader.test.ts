import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { providers } from '../../src/index.js';
import { init, jsonl, replay, result, says } from '../replay.js';

const names = Object.keys(providers) as (keyof typeof providers)[];
const done = result('Fertig ✓');

test.each([
  ['one event a line', jsonl(init, says('Working'), done)],
  ['no final newline', JSON.stringify(done)],
  ['CRLF', jsonl(init, done).replaceAll('\n', '\r\n')],
  ['a list', JSON.stringify([init, done])],
  ['an indented object', JSON.stringify(done, null, 2)],
  ['an indented list', JSON.stringify([init, done], null, 2)],
  ['a notice first', `[update] A new version is out\n${jsonl(done)}`],
  ['a notice last', `${jsonl(done)}Bye\n`],
  ['a broken line first', `{"type":"sys\n${jsonl(done)}`],
])('finds the answer in %s, however it is cut into chunks', (_, stdout) => {
  for (const chunkSize of [1, 7, 4096]) {
    expect(replay('claude', { stdout, chunkSize }).answer).toBe('Fertig ✓');
  }
});

test.each([
  ['prose', 'The run ended with:\nAPI Error: 429\n'],
  ['JSON of its own', '{"verdict": "PASS"}\n'],
  ['a quoted event', `It prints:\n${jsonl(result('No credit', { is_error: true }))}and exits.\n`],
])('an answer that is %s is plain text and a success', (_, stdout) => {
  expect(replay('claude', { stdout })).toMatchObject({ answer: undefined, error: undefined });
});

test('a stream that stops before its result has an empty answer and is not finished', () => {
  const reading = replay('claude', { stdout: jsonl(init, says('Working')) });
  expect(reading).toMatchObject({ answer: '', sessionId: 's-1', types: ['activity'] });
});

test('the events of a failed process are not searched for an error', () => {
  const stdout = jsonl(init, says('rate limit exceeded'));
  expect(replay('claude', { stdout, exitCode: 1 }).error?.kind).toBe('command_failed');
});

test('unknown usage is null', () => {
  expect(Object.values(replay(undefined, { stdout: 'hi' }).usage)).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test.each([undefined, 'claude'] as const)('plain text from %s is one signal a chunk', (name) => {
  const { signals } = replay(name, { stdout: 'a line\n'.repeat(100_000), chunkSize: 70_000 });
  expect(signals).toEqual(Array(10).fill({ type: 'activity', kind: 'text', text: 'a line' }));
});

test('start-up events and logs are not activity, however long', () => {
  const noise = { type: 'session.skills_loaded', data: { text: 'x'.repeat(200_000) } };
  const stdout = jsonl(noise, { type: 'assistant.message', data: { content: 'Done' } });
  expect(replay('copilot', { stdout: jsonl(noise), stderr: 'Starting\n' }).signals).toEqual([]);
  expect(replay('copilot', { stdout }).answer).toBe('Done');
});

test('an answer of 32 MB survives', () => {
  const text = 'a "line"\n'.repeat((32 * 1024 * 1024) / 9);
  expect(replay('claude', { stdout: jsonl(result(text)) }).answer === text).toBe(true);
});

test('events of any shape never throw, and a failure that printed something has an error', () => {
  const type = fc.constantFrom(
    ...'result assistant user system error tool_call tool_use text step_finish'.split(' '),
    ...'item.completed turn.failed session.error message'.split(' '),
  );
  const field = fc.constantFrom(
    ...'message error errors result item part data usage stats tool_call subagent_stats'.split(' '),
  );
  const event = fc
    .tuple(type, fc.dictionary(field, fc.jsonValue({ maxDepth: 2 })))
    .map(([name, fields]) => ({ ...fields, type: name }));
  fc.assert(
    fc.property(fc.constantFrom(...names), fc.array(event, { minLength: 1 }), (name, events) => {
      expect(replay(name, { stdout: jsonl(...events), exitCode: 1 }).error).toBeDefined();
    }),
    { seed: 2, numRuns: 300 },
  );
});
