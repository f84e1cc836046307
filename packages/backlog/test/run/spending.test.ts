import fs from 'node:fs';
import { afterEach, expect, jest, test } from '@jest/globals';
import { claudeResult, FOREVER, p, until } from '../../../../test/support/project.js';
import { claudeUsing, inDays, opencodeStep } from '../../../../test/support/spenders.js';
import { night, run, start, states } from '../support/night.js';

/** Only the date is moved. */
const REAL = [
  'hrtime',
  'nextTick',
  'performance',
  'queueMicrotask',
  ...['Immediate', 'Interval', 'Timeout'].flatMap((timer) => [`set${timer}`, `clear${timer}`]),
];

afterEach(() => void jest.useRealTimers());

const TASKS = ['A', 'B', 'C'].map((title) => [title, '']);
const work = (act: object) => ({ sh: 'touch "work-$$"', ...act });

function nightOn(cli: string, ...acts: object[]) {
  p.agent(cli, ...acts);
  night(TASKS, { stage: { cli } });
}

/** Moves all that a backlog has recorded into the past. */
function passHours({ backlog_dir }, hours: number) {
  const journal = `${backlog_dir}/journal.jsonl`;
  const earlier = (time: string) => new Date(Date.parse(time) - hours * 3_600_000).toISOString();
  fs.writeFileSync(journal, p.read(journal).replace(/(?<="time":")[^"]+/g, earlier));
}

test('agents that run side by side share the budget, and their tasks go on later', async () => {
  const spender = work({ out: opencodeStep(3), ...FOREVER });
  nightOn('opencode', spender, spender, work({ out: opencodeStep(1, 'Done') }));
  const stopped = await run({ budget: 5, jobs: 2 });
  expect(stopped).toMatchObject({ exit_code: 6, stop_reason: 'budget', usage: { cost_usd: 6 } });
  expect(Object.values(states(stopped))).toEqual(['pending', 'pending', 'pending']);

  const finished = await run({ budget: 9.5 });
  expect(finished).toMatchObject({ exit_code: 0, usage: { cost_usd: 9 } });
  expect(p.git('ls-tree', '--name-only', finished.branch).match(/work-/g)).toHaveLength(5);
});

test('a budget for each day is new after 20 hours, and not before', async () => {
  nightOn('claude', work({ out: claudeResult({ total_cost_usd: 4 }) }));
  passHours(await run({ budget: '4/day' }), 19);
  const spent = await run();
  expect([spent.stop_reason, p.calls().length]).toEqual(['budget', 1]);
  expect(spent.error).toMatch(/\$4\.00 of \$4\.00.* new one/s);
  passHours(spent, 1);
  expect(states(await run())).toEqual({ a: 'landed', b: 'landed', c: 'pending' });
});

test('a night leaves a tenth of the week, unless it is told otherwise', async () => {
  nightOn('claude', work(claudeUsing(0.93)));
  const stopped = await run();
  expect(states(stopped)).toEqual({ a: 'landed', b: 'pending', c: 'pending' });
  expect(stopped.error).toContain('93% of its weekly quota, and a reserve of 10%');
  expect(await run({ reserve: 0 })).toMatchObject({ exit_code: 0 });
});

test('no task waits for a limit that ends after --until', async () => {
  const result = `Claude AI usage limit reached|${inDays(0.1)}`;
  nightOn('claude', { out: claudeResult({ is_error: true, result }), exit: 1 });
  const receipt = await run({ until: new Date(Date.now() + 3_600_000) });
  expect([receipt.stop_reason, states(receipt).a, p.calls().length]).toEqual([
    'no_provider',
    'pending',
    1,
  ]);
});

test('an unknown error that passes costs no task', async () => {
  const odd = { out: claudeResult({ is_error: true, result: 'The flux is odd' }), exit: 1 };
  nightOn('claude', odd, { out: claudeResult() }, work({ out: claudeResult() }));
  expect(await run({ limit: 1 })).toMatchObject({ exit_code: 0 });
});

test('what a killed attempt had spent still counts when its task is not taken up', async () => {
  nightOn('opencode', work({ out: opencodeStep(3), ...FOREVER }));
  const stopped = await run({ budget: 2 });
  // Both journals are cut back to the moment at which the agent was at work.
  const cutAt = (journal: string, type: string) => {
    const lines = p.read(journal).split('\n');
    const kept = lines.slice(
      0,
      lines.findIndex((line) => line.includes(`"type":"${type}"`)),
    );
    fs.writeFileSync(journal, `${kept.join('\n')}\n`);
  };
  const runs = `${stopped.backlog_dir}/../../runs`;
  cutAt(`${runs}/${stopped.tasks[0].run_id}/journal.jsonl`, 'attempt_ended');
  cutAt(`${stopped.backlog_dir}/journal.jsonl`, 'run_ended');
  const next = await run({ only: ['b'] });
  expect([next.stop_reason, p.calls().length]).toEqual(['budget', 1]);
  expect([next.usage.cost_usd, next.tasks[0].usage.cost_usd]).toEqual([3, 3]);
});

test.each([
  ['a new day', { budget: '4/day' }, { out: claudeResult({ total_cost_usd: 4 }) }],
  ['the reset of its quota', {}, claudeUsing(0.93, inDays(0.9))],
])('a server goes on by itself after %s', async (_, options, act) => {
  nightOn('claude', work(act));
  const handle = await start({ tasks: { feed: true }, ...options });
  for (const title of ['A', 'B']) handle.add({ title });
  for await (const { type } of handle.events) if (type === 'queue_paused') break;
  expect(p.calls()).toHaveLength(1);

  jest.useFakeTimers({ now: Date.now() + 24 * 3_600_000, advanceTimers: true, doNotFake: REAL });
  await until(() => p.calls().length === 2);
  expect(states(await handle.stop({ afterTask: true }))).toEqual({ a: 'landed', b: 'landed' });
});
