import { describe, expect, test } from '@jest/globals';
import { agents } from './harness/agents.js';
import { isProbe } from './harness/model-api.js';
import { createProject } from './harness/project.js';

const PROBING = { defaults: { probe: true } };

describe.each(agents)('$name', (agent) => {
  test('answers a small probe, so an error that no rule knows stops the run', async () => {
    const project = await createProject(
      agent,
      () => (request) => (isProbe(request) ? { text: 'OK' } : { status: 422 }),
    );
    const receipt = await project.run({ fallback_tools: ['spare'] }, 'Greet', PROBING);

    expect(receipt).toMatchObject({
      stages: [{ failure_kind: 'command_failed', probe: { answered: true } }],
      usage: { output_tokens: 30 },
    });
    const probe = project.api.sideRequests.findLast(isProbe);
    expect(probe?.model).toContain(agent.sentModel ?? agent.model);
    const size = (request: unknown) => JSON.stringify(request).length;
    expect(size(probe)).toBeLessThan(size(project.api.requests[0]) / 4);
  });

  test('fails the probe of doctor at its first failed request', async () => {
    const project = await createProject(agent, () => [{ status: 429 }]);
    await project.run({}, 'Greet', {}, ['--dry-run']);
    const receipt = await project.command(['doctor', '--probe']);

    expect(receipt).toMatchObject({
      exit_code: 1,
      probes: [{ tool: agent.name, answered: false, failure_kind: 'usage_limit' }],
    });
    expect(receipt.providers.find(({ name }) => name === agent.name).version).toMatch(/\d+\.\d+/);
  });
});
