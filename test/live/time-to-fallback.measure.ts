import { afterAll, describe, expect, test } from '@jest/globals';
import { agents } from './harness/agents.js';
import { answerOf, createProject } from './harness/project.js';

const FAULTS = [
  { fault: 401, kind: 'auth_required', target: 10 },
  { fault: 429, kind: 'usage_limit', target: 30 },
  { fault: 500, kind: 'transport_failure', target: 30 },
  { fault: 'refused', kind: 'transport_failure', target: 30 },
] as const;

const measured: Record<string, Record<string, number>> = {};

afterAll(() => console.table(measured));

describe.each(agents)('$name', (agent) => {
  test.each(FAULTS)('falls back from $fault within $target s', async ({ fault, kind, target }) => {
    const project = await createProject(agent, () => [
      { text: 'Ready.' },
      { status: fault === 'refused' ? 500 : fault },
    ]);
    // A CLI's first run in a new HOME unpacks files and builds databases, which users do once.
    await project.run({});
    if (fault === 'refused') await project.api.stop();

    const started = Date.now();
    const { stages } = await project.run({ fallback_tools: ['spare'] });
    expect(stages).toMatchObject([{ failure_kind: kind }, { tool: 'spare' }]);

    const seconds = Math.round((Number(answerOf(stages[1])) - started) / 100) / 10;
    measured[agent.name] = { ...measured[agent.name], [fault]: seconds };
    expect(seconds).toBeLessThan(target);
  });
});
