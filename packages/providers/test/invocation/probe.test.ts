import { expect, test } from '@jest/globals';
import { buildProbe, PROBE_PROMPT, providers } from '../../src/internal.js';
import { init, jsonl, replay, result } from '../replay.js';
import { type Name, request, withModelFlag } from '../request.js';

test.each(withModelFlag)(
  "%s's probe keeps the model and extra arguments, and nothing else",
  (name) => {
    const route = request({ model: 'm-1', effort: 'high', extraArgs: ['--profile', 'work'] });
    const continues = { id: 'earlier-id', cwd: '/project' };
    const probe = buildProbe(providers[name], { ...route, continues } as typeof route);

    expect(probe.args.join(' ')).toMatch(/--model m-1 .*--profile work/);
    expect(probe.stdin ?? probe.files['/scratch/prompt.txt']).toBe(PROBE_PROMPT);
    expect(JSON.stringify(probe)).not.toMatch(/Tidy up|high|earlier-id|yolo|--force|allow-all/);
  },
);

test("opencode's probe keeps the settings that point it at an API", () => {
  const own = { provider: { mine: {} }, agent: { plan: { model: 'mine/m' } } };
  const env = { OPENCODE_CONFIG_CONTENT: JSON.stringify(own) };
  const probe = buildProbe(providers.opencode, request({ env }));
  expect(JSON.parse(probe.env.OPENCODE_CONFIG_CONTENT!)).toMatchObject({
    provider: own.provider,
    agent: { ...own.agent, 'cli-router-probe': { permission: { '*': 'deny' } } },
  });
});

test.each<[Name, string]>([
  ['claude', "error: unknown option '--safe-mode'"],
  ['codex', "error: unexpected argument '--ephemeral' found\n\nUsage: codex exec"],
  ['codex', 'Error: Unknown feature flag: goals'],
  ['grok', "error: the argument '--tools <TOOLS>' cannot be used multiple times"],
  ['gemini', 'Unknown arguments: policy\nUsage: gemini [options] [command]'],
  ['opencode', 'opencode run [message..]\n\nOptions:\n  -h, --help'],
  ['hermes', 'usage: hermes chat\nhermes: error: unrecognized arguments: --format'],
])('%s refuses its flags with %j', (name, stderr) => {
  expect(replay(name, { stderr, exitCode: 1 }).flagsRefused).toBe(true);
});

test('an error from the API is no refusal of the flags, whatever its words', () => {
  expect(replay('codex', { stderr: 'Error: Rule Q7', exitCode: 1 }).flagsRefused).toBe(false);
  const stderr = "error: unknown option 'x'";
  const stdout = jsonl(init, result(stderr, { is_error: true }));
  expect(replay('claude', { stdout, stderr, exitCode: 1 }).flagsRefused).toBe(false);
});
