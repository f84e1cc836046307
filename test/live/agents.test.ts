import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { agents, codex } from './harness/agents.js';
import { answerOf, createProject } from './harness/project.js';

describe.each(agents)('$name', (agent) => {
  test('answers on the chosen model, whatever the prompt starts with, and cannot edit', async () => {
    const project = await createProject(agent, (folder) => [
      { call: agent.write(join(folder, 'written.txt'), 'hello\n') },
      { call: agent.shell('echo hello > redirected.txt') },
      { text: 'The plan:\n\n1. Greet.' },
    ]);
    const prompt = '/help --version is what users type';
    const receipt = await project.run({ access: 'read-only' }, prompt);

    expect(receipt).toMatchObject({ exit_code: 0, usage: { output_tokens: 90 } });
    expect(answerOf(receipt.stages[0])).toBe('The plan:\n\n1. Greet.');
    const [request] = project.api.requests;
    expect(request?.model).toContain(agent.sentModel ?? agent.model);
    expect(JSON.stringify(request?.messages)).toContain(prompt);
    expect(['written.txt', 'redirected.txt'].map(project.read)).toEqual([undefined, undefined]);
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

test("codex's sandbox has no network unless it is allowed as the manual says", async () => {
  let url = '';
  const project = await createProject(codex, () => ({ messages }) => {
    const script = `fetch('${url}').then(() => fs.writeFileSync('online.txt', ''))`;
    const hasRun = messages.some(({ role }) => role === 'tool');
    return hasRun ? { text: 'Done.' } : { call: codex.shell(`${process.execPath} -e "${script}"`) };
  });
  url = project.api.url;
  await project.run({});
  expect(project.read('online.txt')).toBeUndefined();

  const extra_args = ['-c', 'sandbox_workspace_write.network_access=true'];
  await project.run({}, 'Fetch it', { tools: { codex: { provider: 'codex', extra_args } } });
  expect(project.read('online.txt')).toBe('');
});
