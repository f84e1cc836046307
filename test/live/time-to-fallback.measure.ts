import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from '@jest/globals';
import { agentNamed, agents } from './harness/agents.js';
import { answerOf, createProject } from './harness/project.js';

const FAULTS = [
  { fault: 401, kind: 'auth_required', target: 10 },
  { fault: 429, kind: 'usage_limit', target: 30 },
  { fault: 500, kind: 'transport_failure', target: 30 },
  { fault: 'refused', kind: 'transport_failure', target: 30 },
] as const;

const measured: Record<string, Record<string, number>> = {};

const secondsBetween = (from: number, to: number) => Math.round((to - from) / 100) / 10;

afterAll(() => console.table(measured));

describe.each(agents)('$name', (agent) => {
  // Only claude announces the wait that `Retry-After` asks of it.
  const faults = FAULTS.map((row) =>
    agent.name === 'claude' && row.fault === 429 ? { ...row, target: 5 } : row,
  );

  test.each(faults)('falls back from $fault within $target s', async ({ fault, kind, target }) => {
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

    const seconds = secondsBetween(started, Number(answerOf(stages[1])));
    measured[agent.name] = { ...measured[agent.name], [fault]: seconds };
    expect(seconds).toBeLessThan(target);
  });
});

test.each([
  ['claude', { retryAfter: 50 }],
  // Gemini reads the wait from the message, and by itself refuses one of 50 s.
  ['gemini', { message: 'Rate limit reached. Please retry in 25s.' }],
])('%s announces a long wait, and falls back within 5 s of that', async (name, wait) => {
  const refusals: number[] = [];
  const project = await createProject(agentNamed(name), () => () => {
    refusals.push(Date.now());
    return { status: 429, ...wait };
  });
  const { stages } = await project.run({ fallback_tools: ['spare'] });
  expect(stages).toMatchObject([{ failure_kind: 'usage_limit' }, { tool: 'spare' }]);
  const printed = ['stdout', 'stderr'].map((stream) => readFileSync(stages[0].artifacts[stream]));
  expect(printed.join()).toMatch(/"retry_delay_ms":\d{5}|Retrying after \d{5}ms/);

  const seconds = secondsBetween(refusals[0]!, Number(answerOf(stages[1])));
  measured[name] = { ...measured[name], 'after an announced wait': seconds };
  expect(seconds).toBeLessThan(5);
});
