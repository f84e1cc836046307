import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { agents } from './harness/agents.js';
import { answerOf, createProject } from './harness/project.js';

describe.each(agents)('$name', (agent) => {
  const editBothWays = (folder: string) => [
    { call: agent.write(join(folder, 'written.txt'), 'hello\n') },
    { call: agent.shell('echo hello > redirected.txt') },
    { text: 'Done.' },
  ];

  test('answers with the chosen model, whatever the prompt starts with', async () => {
    const project = await createProject(agent, () => [{ text: 'The plan:\n\n1. Greet.' }]);
    const receipt = await project.run({}, '/help --version is what users type');

    expect(receipt).toMatchObject({ exit_code: 0, stages: [{ usage: { output_tokens: 30 } }] });
    expect(answerOf(receipt.stages[0])).toBe('The plan:\n\n1. Greet.');
    const [request] = project.api.requests;
    expect(request?.model).toContain(agent.sentModel ?? agent.model);
    expect(JSON.stringify(request?.messages)).toContain('/help --version is what users type');
  });

  test('cannot edit in a read-only stage, which warns and goes on', async () => {
    const project = await createProject(agent, editBothWays);
    const receipt = await project.run({ access: 'read-only' });

    expect(receipt).toMatchObject({ exit_code: 0 });
    expect(answerOf(receipt.stages[0])).toBe('Done.');
    expect(project.read('written.txt')).toBeUndefined();
    expect(project.read('redirected.txt')).toBeUndefined();
    expect(JSON.stringify(receipt.warnings)).toMatch(/write|patch/i);
  });

  test('falls back when its key is rejected', async () => {
    const project = await createProject(agent, () => [{ status: 401 }]);

    expect(await project.run({ fallback_tools: ['spare'] })).toMatchObject({
      exit_code: 0,
      stages: [{ failure_kind: 'auth_required' }, { tool: 'spare', failure_kind: null }],
    });
  });
});
