import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { cline, continueCli, droid, kilo, pi } from './harness/more-agents.js';
import { answerOf, createProject } from './harness/project.js';

const OVER_ACP = [cline, droid, kilo];
/** These give up, without an answer, at the first call that they may not make. */
const GIVE_UP = [droid, continueCli];

describe.each([...OVER_ACP, pi, continueCli])('$name', (agent) => {
  const write = (folder: string) => ({ call: agent.write(join(folder, 'written.txt'), 'hello\n') });
  const shell = () => ({ call: agent.shell('echo hello > redirected.txt') });

  test('answers with the chosen model and effort, or says which it dropped', async () => {
    const project = await createProject(agent, () => [{ text: 'The plan:\n\n1. Greet.' }]);
    const receipt = await project.run({ effort: 'high' }, '/help --version is what users type');

    expect(receipt).toMatchObject({ exit_code: 0 });
    const [attempt] = receipt.stages;
    expect(answerOf(attempt)).toBe('The plan:\n\n1. Greet.');
    const [request] = project.api.requests;
    expect(request?.model).toBe(agent.sentModel ?? agent.model);
    expect(JSON.stringify(request?.messages)).toContain('/help --version is what users type');
    const dropped = { cline: ['effort'], continue: ['model', 'effort'] }[agent.name] ?? [];
    expect(attempt.dropped.map(({ field }: { field: string }) => field)).toEqual(dropped);
    // Nobody is there to answer.
    expect(JSON.stringify(request?.tools)).not.toMatch(/"name":"(question|suggest)"/);
    if (![kilo, pi].includes(agent)) return;
    expect(request).toMatchObject({ reasoning_effort: 'high' });
    expect(attempt.usage).toMatchObject({ input_tokens: 120, output_tokens: 30 });
  });

  test('edits with its write tool, and with the shell in a fix round', async () => {
    const project = await createProject(agent, (folder) => [
      ...[write(folder), { text: 'Written.' }],
      ...[shell(), { text: 'Redirected.' }],
    ]);
    const stage = { checks: ['test -f redirected.txt'], on_reject: { max_rounds: 2 } };
    const defaults = { continue_conversation: true };
    const receipt = await project.run(stage, 'Add a greeting', { defaults });

    expect(receipt).toMatchObject({ exit_code: 0 });
    expect(receipt.stages.map(answerOf)).toEqual(['Written.', 'Redirected.']);
    expect(project.read('written.txt')).toBe('hello\n');
    expect(project.read('redirected.txt')).toBe('hello\n');
    if (!OVER_ACP.includes(agent)) return;
    expect(receipt.stages[1].continued).toBe(true);
    expect(JSON.stringify(project.api.requests.at(-1)?.messages)).toContain('Written.');
    if (agent === kilo) expect(receipt.stages[1].usage.cost_usd).toBeCloseTo(0.3);
  });

  if (GIVE_UP.includes(agent)) {
    test.each([write, shell])('cannot %p in a read-only stage, which fails', async (step) => {
      const project = await createProject(agent, (folder) => [step(folder), { text: 'Done.' }]);
      const receipt = await project.run({ access: 'read-only' });

      expect(receipt.stages[0].failure_kind).toMatch(/command_failed|extraction_failed/);
      expect(project.api.requests).toHaveLength(1);
      expect(project.read('written.txt') ?? project.read('redirected.txt')).toBeUndefined();
    });
  } else {
    test('can do neither in a read-only stage, which warns and goes on', async () => {
      const steps = (folder: string) => [write(folder), shell(), { text: 'Done.' }];
      const project = await createProject(agent, steps);
      const receipt = await project.run({ access: 'read-only' });

      expect(receipt).toMatchObject({ exit_code: 0 });
      expect(answerOf(receipt.stages[0])).toBe('Done.');
      expect(project.read('written.txt') ?? project.read('redirected.txt')).toBeUndefined();
      expect(receipt.warnings).toEqual([expect.stringMatching(/denied: .*(write|editor)/)]);
    });
  }

  test('falls back when its key is rejected', async () => {
    const project = await createProject(agent, () => [{ status: 401 }]);

    expect(await project.run({ fallback_tools: ['spare'] })).toMatchObject({
      exit_code: 0,
      stages: [{ failure_kind: 'auth_required' }, { tool: 'spare', failure_kind: null }],
    });
  });
});

test('cline cannot edit through a sub-agent in a read-only stage', async () => {
  const project = await createProject(cline, () => [
    { call: { name: 'spawn_agent', input: { systemPrompt: 'Help', task: 'Greet' } } },
    { call: cline.shell('echo hello > redirected.txt') },
    { text: 'Done.' },
  ]);
  const receipt = await project.run({ access: 'read-only' });

  expect(receipt.warnings).toEqual([expect.stringContaining('spawn_agent')]);
  expect(project.read('redirected.txt')).toBeUndefined();
});

test('droid refuses a model that it does not have, before any request', async () => {
  const project = await createProject(droid, () => [{ text: 'Done.' }]);
  const receipt = await project.run({ model: 'no-such-model' });

  expect(receipt.stages).toMatchObject([{ failure_kind: 'unsupported_model' }]);
  expect(project.api.requests).toEqual([]);
});
