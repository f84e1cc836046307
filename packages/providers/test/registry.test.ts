import { ALL_PROVIDER_NAMES } from '@cli-router/core/internal';
import { expect, test } from '@jest/globals';
import { identifyProvider, providers } from '../src/internal.js';

test('every provider is listed under its own name, in auto-detection order', () => {
  expect(Object.entries(providers).map(([key, { name }]) => [key, name])).toEqual(
    [...ALL_PROVIDER_NAMES, 'acp'].map((name) => [name, name]),
  );
});

test.each([
  [{ provider: 'codex', type: 'claude', program: 'grok' }, 'codex'],
  [{ provider: 'anthropic', type: 'Claude', program: 'grok' }, 'claude'],
  [{ type: 'generic', program: '/opt/bin/gemini' }, 'gemini'],
  [{ program: 'cursor' }, 'cursor'],
  [{ program: 'C:\\npm\\Codex.CMD' }, 'codex'],
  [{ program: 'cursor-agent' }, 'cursor'],
  [{ program: 'agent' }, undefined],
  [{ program: '/opt/claude/wrapper' }, undefined],
  [{ provider: 'constructor' }, undefined],
  [{ provider: 'goose', type: 'kimi', program: 'pi' }, undefined],
  [{ program: 'aider' }, 'aider'],
  [{}, undefined],
])('%j is %s', (tool, name) => {
  expect(identifyProvider(tool)?.name).toBe(name);
});

const printed = (stdout: string, stderr = '', exitCode = 0) => ({ stdout, stderr, exitCode });
const catalog = JSON.stringify({
  models: [
    { slug: 'big', visibility: 'list' },
    { slug: 'internal', visibility: 'hide' },
  ],
});

test.each([
  ['codex', catalog, ['big']],
  ['grok', 'Default model: g-2\n\nAvailable models:\n  * g-2 (default)\n  - g-1\n', ['g-2', 'g-1']],
  ['opencode', 'Loading\nacme/big\nacme/org/small:free\n', ['acme/big', 'acme/org/small:free']],
  ['cursor', 'Available models\n\nauto - Auto\nbig-1 - Big 1 (default)\n', ['auto', 'big-1']],
] as const)('%s lists its models', (name, stdout, models) => {
  expect(providers[name].listModels?.read(printed(stdout))).toEqual(models);
  expect(providers[name].listModels?.read(printed('unknown command'))).toEqual([]);
});

test.each([
  ['claude', printed('{"loggedIn": true}'), printed('{"loggedIn": false}', '', 1)],
  ['codex', printed('', 'Logged in using ChatGPT'), printed('', 'Not logged in', 1)],
  ['grok', printed('You are using XAI_API_KEY.'), printed('You are not authenticated.')],
  ['cursor', printed('Logged in as a@example.com'), printed('Not logged in')],
] as const)('%s tells whether it is logged in', (name, yes, no) => {
  const answers = [yes, no, printed('', 'unknown command', 2)].map(
    providers[name].checkLogin!.read,
  );
  expect(answers).toEqual([true, false, undefined]);
});
