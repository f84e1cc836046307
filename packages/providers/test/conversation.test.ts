import { PROVIDER_NAMES } from '@cli-router/core/internal';
import { expect, test } from '@jest/globals';
import { canContinue, createOutputReader, providers } from '../src/index.js';
import { init, jsonl, replay, result, says } from './replay.js';
import { build, type Name } from './request.js';

const id = '11111111-1111-4111-8111-111111111111';
const usage = { input_tokens: 100, output_tokens: 30, cached_tokens: null, cost_usd: 0.1 };
const continues = { id, usage };

test.each<[Name, string]>([
  ['claude', `--resume ${id}`],
  ['codex', `--extra --cd /project resume ${id} -`],
  ['gemini', `--resume ${id}`],
  ['grok', `--resume ${id}`],
  ['opencode', `--session ${id}`],
  ['copilot', `-C /project --resume=${id}`],
  ['qwen', `--resume ${id}`],
])('%s continues with %s, and gets every other flag again', (name, words) => {
  const route = { access: 'read-only', model: 'm', effort: 'low', extraArgs: ['--extra'] } as const;
  const fresh = build(name, route);
  const continued = build(name, { ...route, continues: { id, cwd: '/project' } });

  expect(continued.args.join(' ')).toContain(words);
  expect(continued.args).toEqual(expect.arrayContaining([...fresh.args]));
  expect({ ...continued, args: [] }).toEqual({ ...fresh, args: [] });
});

test('which CLIs can continue where, and on which model', () => {
  const earlier = { id, cwd: '/project', model: 'm' };
  const able = (next: object) =>
    PROVIDER_NAMES.filter((name) =>
      canContinue(providers[name], earlier, { ...earlier, ...next }),
    ).join();
  expect(able({})).toBe('claude,codex,gemini,grok,opencode,copilot,qwen');
  expect(able({ cwd: '/worktree' })).toBe('claude,codex,copilot');
  expect(able({ model: undefined })).toBe('claude,gemini,grok,opencode,copilot,qwen');
});

test.each<[Name, string]>([
  ['claude', '--dangerously-skip-permissions'],
  ['codex', 'thread-1'],
  ['gemini', 'latest'],
  ['opencode', ''],
])('%s is never given the id %j', (name, odd) => {
  const place = { cwd: '/project', model: undefined };
  expect(canContinue(providers[name], { ...place, id: odd }, place)).toBe(false);
});

test.each<[Name, string]>([
  ['claude', `No conversation found with session ID: ${id}`],
  ['codex', `Error: thread/resume failed: no rollout found for thread id ${id}`],
  ['gemini', `Error resuming session: Invalid session identifier "${id}".`],
  ['gemini', 'Error resuming session: No previous sessions found for this project.'],
  ['grok', `Session "${id}" not found locally, restoring\nError: Failed to authenticate`],
  ['opencode', '\u001b[91mError: \u001b[0mSession not found'],
  ['copilot', `Error: No session, task, or name matched '${id}'.`],
  ['qwen', `No saved session found with ID ${id}.`],
])('%s has lost the conversation when it says %j', (name, stderr) => {
  expect(replay(name, { stderr, exitCode: 1, continues }).conversationLost).toBe(true);
  expect(replay(name, { stderr: 'Error: 429', exitCode: 1, continues }).conversationLost).toBe(
    false,
  );
});

test('a conversation that grok fetched from its servers is not lost, though the turn fails', () => {
  const stdout = jsonl(init, says('Looking'), result('Slow down', { is_error: true }));
  const stderr = `Session "${id}" not found locally, restoring conversation from remote...`;
  expect(replay('grok', { stdout, stderr, exitCode: 1, continues }).conversationLost).toBe(false);
});

test('codex is caught at its first event when it silently begins another conversation', () => {
  const start = (thread_id: string) => {
    const reader = createOutputReader(providers.codex, { prompt: 'More', continues });
    reader.push('stdout', Buffer.from(jsonl({ type: 'thread.started', thread_id })));
    return reader;
  };
  expect(start(id).startedAfresh).toBe(false);
  expect(start('another').startedAfresh).toBe(true);
  expect(start('another').finish({ exitCode: 0 })).toMatchObject({
    conversationLost: true,
    error: { kind: 'command_failed' },
  });
});

test.each<[Name, number, object]>([
  ['claude', 250, { input_tokens: 250, output_tokens: 70, cost_usd: 0.2 }],
  ['grok', 250, { input_tokens: 250, output_tokens: 70, cost_usd: 0.3 }],
  ['qwen', 250, { input_tokens: 150, output_tokens: 40, cost_usd: null }],
  ['qwen', 90, { input_tokens: 90, output_tokens: 70 }],
])('%s, reporting %d tokens in a continued conversation, used %j', (name, input_tokens, own) => {
  const totals = { usage: { input_tokens, output_tokens: 70 }, total_cost_usd: 0.3 };
  const stdout = jsonl(result('Done', totals));
  expect(replay(name, { stdout, continues }).usage).toMatchObject(own);
});
