import { answerTask, previewBacklog, requestOfTask, stopBacklog } from '@cli-router/backlog';
import { describe, expect, test } from '@jest/globals';
import { claudeResult, p, until } from '../../../test/support/project.js';
import {
  changed,
  night,
  prompts,
  run,
  start,
  states,
  subjects,
  todo,
  waitFor,
} from './support/night.js';

const ASK =
  'test -e draft && grep -q "Use [S]" "$HOME/prompts" || { touch draft; echo QUESTION: Which?; exit; }; touch db';

test('a red baseline pays no agent, unless it is allowed', async () => {
  night([['A', 'touch a']], { stage: { checks: ['echo MISSING; test -e a'] } });
  const refused = await run();
  expect([refused.exit_code, p.read(refused.baseline[0].output), prompts()]).toEqual([
    4,
    'MISSING\n',
    [],
  ]);
  expect(await run({ allowRed: true })).toMatchObject({ exit_code: 0, outcome: 'verified' });
});

test('a setup that fails is a red baseline too', async () => {
  night([['A', 'touch a']], { defaults: { worktree_setup: 'exit 9' } });
  expect(await run({ allowRed: true })).toMatchObject({
    exit_code: 4,
    error: expect.stringContaining('worktree_setup exited with code 9; its output is in'),
  });
});

test('a question parks its task, whose run goes on with its files once it has the answer', async () => {
  night([
    ['Asks', ASK],
    ['Next', 'test ! -e draft && touch next'],
  ]);
  const first = await run();
  expect([states(first), first.tasks[0].question]).toEqual([
    { asks: 'needs_answer', next: 'landed' },
    'Which?',
  ]);
  await expect(answerTask({ ...(await p.host()), task: 'next', text: 'x' })).rejects.toThrow(
    'has asked no question',
  );
  await answerTask({ ...(await p.host()), task: 'asks', text: 'Use SQLite' });
  const second = await run();
  expect([second.tasks[0].run_id, changed(second.branch)]).toEqual([
    first.tasks[0].run_id,
    ['db', 'draft', 'next'],
  ]);
});

test('a restart keeps the checks, and tries a failure again only when told', async () => {
  night([
    ['A', 'touch a'],
    ['B', 'touch b; test -e "$HOME/mended" || touch ugly'],
  ]);
  await run({ checks: ['! test -e ugly'], limit: 1 });
  expect(states(await run()).b).toBe('failed');
  p.write('../home/mended', '');
  expect(states(await run()).b).toBe('failed');
  expect(changed((await run({ retry: true })).branch)).toEqual(['a', 'b']);
});

test('a provider that is out leaves the task pending, and its run is resumed', async () => {
  const line =
    'touch a; test -e "$HOME/back" || { echo "API Error: 503 Service Unavailable" 1>&2; exit 1; }';
  night([
    ['A', line],
    ['B', 'touch b'],
  ]);
  const first = await run({ waitForResetSeconds: 0 });
  expect([first.stop_reason, states(first)]).toEqual([
    'no_provider',
    { a: 'pending', b: 'pending' },
  ]);
  p.write('../home/back', '');
  expect((await run()).tasks[0]).toMatchObject({ state: 'landed', run_id: first.tasks[0].run_id });
});

test('the budget holds across restarts, with or without its flag', async () => {
  p.agent(
    'claude',
    ...['a', 'b', 'c'].map((name) => ({
      out: claudeResult({ total_cost_usd: 4 }),
      write: { [name]: '' },
    })),
  );
  night(
    [
      ['A', ''],
      ['B', ''],
      ['C', ''],
    ],
    { stage: { cli: 'claude' } },
  );
  expect([(await run({ budget: 8 })).exit_code, (await run()).exit_code]).toEqual([6, 6]);
  expect(await run({ budget: 9 })).toMatchObject({ exit_code: 0, usage: { cost_usd: 12 } });
});

test('a route in the file is for edit stages, and wins over the flag', async () => {
  const tools = { a: p.agent('a', { write: { a: '' }, out: 'x' }), b: p.agent('b') };
  night([['A', '', 'cli: a']], { tools, stages: [{ id: 'planner', access: 'read-only' }] });
  await run({ route: { cli: 'b' } });
  expect(p.order).toBe('b a');
});

test('on_finish runs once, with the receipt', async () => {
  night(
    [
      ['A', 'touch a'],
      ['B', 'touch b'],
    ],
    { defaults: { on_finish: 'cat >> "$HOME/finished"' } },
  );
  const { backlog_id } = await run();
  expect(JSON.parse(p.read('../home/finished'))).toMatchObject({ backlog_id, exit_code: 0 });
});

test.each([
  [['cli: codex'], {}, {}, /Task 'a'.*codex/s],
  [['workflow: nope'], {}, {}, /Task 'a'.*nope/s],
  [[], { approve: true }, {}, '--yes'],
  [[], {}, { only: ['z9'] }, "no task 'z9'"],
  [[], {}, { jobs: 0 }, "'jobs' must be"],
])(
  'what could not run is refused before anything is written: %#',
  async (items, stage, options, message) => {
    night([['A', '', ...items]], { stage });
    await expect(run(options)).rejects.toThrow(message);
    expect([p.exists('.cli-router'), p.git('branch')]).toEqual([false, '* main\n']);
  },
);

test('a preview chooses as the queue would, and writes nothing', async () => {
  night([
    ['A', '', 'depends_on: c'],
    ['B', ''],
    ['C', ''],
  ]);
  const preview = await previewBacklog({
    ...(await p.host()),
    tasks: { file: 'TODO.md' },
    limit: 2,
  });
  expect([states(preview), preview.tasks[1].routes[0].tool, p.exists('.cli-router')]).toEqual([
    { a: 'skipped', b: 'pending', c: 'pending' },
    'obey',
    false,
  ]);
});

describe('while it is live', () => {
  test('it takes up new tasks, outlasts a broken file, and has no rival', async () => {
    night([['A', `${waitFor('go')}; touch a`]]);
    const [text, warnings] = [p.read('TODO.md'), []];
    const handle = await start({ onWarning: (warning) => warnings.push(warning) });
    await expect(run()).rejects.toThrow('still running');
    p.write('TODO.md', '');
    await until(() => warnings.some((warning) => warning.includes('has no tasks')));
    p.write('TODO.md', text + todo(['B', 'touch b']));
    p.open('go');
    expect(subjects((await handle.result).branch)).toEqual(['A', 'B']);
  });

  test('it stops after its task, or at once with the work kept', async () => {
    night([
      ['A', `${waitFor('a')}; touch a`],
      ['B', `test -e half && touch b || { touch half "$HOME/half"; ${waitFor('never')}; }`],
    ]);
    const first = await start();
    await until(() => prompts().length === 1);
    await stopBacklog(first, { afterTask: true, wait: false });
    p.open('a');
    expect(states(await first.result)).toEqual({ a: 'landed', b: 'pending' });

    const second = await start();
    await until(() => p.exists('../home/half'));
    const stopped = await second.stop();
    expect([stopped.exit_code, changed(stopped.tasks[1].branch)]).toEqual([130, ['a', 'half']]);
    expect(changed((await run()).branch)).toEqual(['a', 'b', 'half']);
  });

  test('one that is fed pauses on failures, and takes retries and cancels from anywhere', async () => {
    night([]);
    const handle = await start({ tasks: { feed: true }, maxFailures: 1 });
    const flaky = {
      id: 'a',
      title: 'A',
      description: '<<touch a; test -e "$HOME/mended" || touch bad>>',
    };
    expect([handle.add(flaky).created, handle.add(flaky).created]).toEqual([true, false]);
    expect(() => handle.add({ ...flaky, title: 'Other' })).toThrow('with other content');
    expect(() => handle.add({ title: 'C', depends_on: ['z'] })).toThrow('no such task');
    handle.add({ title: 'Slow', description: `<<touch half "$HOME/half"; ${waitFor('never')}>>` });
    for await (const { type } of handle.events) if (type === 'queue_paused') break;

    p.write('../home/mended', '');
    await requestOfTask(handle, { type: 'task_retried', task: 'a' });
    await until(() => p.exists('../home/half'));
    handle.request({ type: 'task_cancelled', task: 'slow' });
    const receipt = await handle.stop({ afterTask: true });
    expect([states(receipt), changed(receipt.tasks[1].branch)]).toEqual([
      { a: 'landed', slow: 'skipped' },
      ['a', 'half'],
    ]);
  });
});

test('a task that a check had failed when the stop came is not asked again', async () => {
  night([['A', 'touch bad']]);
  const stop = new AbortController();
  await run({
    signal: stop.signal,
    onRunEvent: (_, { event }) => event === 'stage_finished' && stop.abort(),
  });
  expect([states(await run()), prompts().length]).toEqual([{ a: 'failed' }, 1]);
});

test.each([
  ['the task file', 'echo x >> TODO.md'],
  ['a file that the checks make', 'echo mine > coverage'],
])('a stop costs no second answer when the agent also wrote %s', async (_, edit) => {
  const check = `touch coverage; test ! -e a || { touch "$HOME/checking"; ${waitFor('go')}; }`;
  night([['A', `touch a; ${edit}`]], { stage: { checks: [check] } });
  const first = await start();
  await until(() => p.exists('../home/checking'));
  await first.stop();
  p.open('go');
  const second = await run();
  expect([changed(second.branch), prompts().length]).toEqual([['a'], 1]);
});
