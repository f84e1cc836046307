import path from 'node:path';
import { answerTask, runsInUse } from '@cli-router/backlog/internal';
import { pruneRuns } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { p, until } from '../../../test/support/project.js';
import { changed, night, prompts, run, start, states, waitFor } from './support/night.js';

test("an earlier stage's work is kept when a later one changes nothing", async () => {
  night(
    [
      ['Half', 'touch half'],
      ['Idle', 'true'],
    ],
    {
      stages: [{ id: 'first', input_template: '{user_prompt}' }],
      stage: { checks: [{ type: 'changed' }] },
    },
  );
  const receipt = await run();
  expect([states(receipt), changed(receipt.tasks[0].branch)]).toEqual([
    { half: 'failed', idle: 'no_change' },
    ['half'],
  ]);
});

test('a change that passes only with a file that is left out does not land', async () => {
  night([['A', 'touch a; echo ok > made']], {
    stage: { checks: ['touch made; test ! -e a || grep -q ok made'] },
  });
  expect((await run()).tasks[0]).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('grep -q ok made'),
  });
});

test('a check that is new after an interruption is tried before any agent is paid', async () => {
  night([['A', waitFor('never')]]);
  const backlog = await start();
  await until(() => prompts().length === 1);
  await backlog.stop();
  expect([(await run({ checks: ['false'] })).exit_code, prompts().length]).toEqual([4, 1]);
});

test("a secret in a posted task's title is not in its id", async () => {
  night([], { tools: { other: { command: ['obey'], redact_environment_values: ['MY_API_KEY'] } } });
  const env = { ...(await p.host()).env, MY_API_KEY: 'abcdef0123456789abcdef' };
  const backlog = await start({ tasks: { feed: true }, env });
  const { task } = backlog.add({ title: `Use ${env.MY_API_KEY}` });
  await backlog.stop();
  expect(JSON.stringify(task)).not.toContain(env.MY_API_KEY);
});

test('a check that is given while a task is parked must pass before it lands', async () => {
  night([['A', 'test -e a || { touch a; echo QUESTION: Which?; exit; }']]);
  await run();
  await answerTask({ ...(await p.host()), task: 'a', text: 'That one' });
  expect(states(await run({ checks: ['! test -e a'] }))).toEqual({ a: 'failed' });
});

test('a check that is given between the end of a run and its landing must pass too', async () => {
  night([['A', 'touch a']]);
  // Nothing can land on a branch that is checked out.
  const onEntry = ({ type }, { branch }) =>
    type === 'work_saved' && p.git('switch', '-q', branch.name);
  expect(states(await run({ onEntry }))).toEqual({ a: 'pending' });
  p.git('switch', '-q', 'main');
  expect([states(await run({ checks: ['! test -e a'] })), prompts().length]).toEqual([
    { a: 'failed' },
    1,
  ]);
});

test("no task's run is pruned while a backlog cannot be read", async () => {
  night([['A', 'touch a']]);
  const { backlog_dir } = await run();
  p.write(path.relative(p.cwd, `${backlog_dir}/journal.jsonl`), 'not JSON\n');
  const { config } = await p.host();
  expect((await pruneRuns(config, p, { keep: 0, inUse: runsInUse(p) })).removed).toEqual([]);
});

describe('what the router took back stays out when a stopped task goes on', () => {
  const ONCE =
    'test -e "$HOME/tried" || { touch "$HOME/tried"; echo cheat > spec; FAIL; }; touch a';

  test.each([
    ['a protected file', ':', { protect: ['spec'], on_reject: { max_rounds: 2 } }],
    [
      "a failed provider's edit",
      'echo usage limit reached >&2; exit 1',
      { on_fallback: 'restore', fallback_tools: ['other'] },
    ],
  ])('%s', async (_, fail, stage) => {
    p.write('spec', 'honest\n');
    const review = `<<touch "$HOME/reviewing"; ${waitFor('go')}>>`;
    night([['A', ONCE.replace('FAIL', fail)]], {
      stages: [{ id: 'first', input_template: '{user_prompt}', checks: ['true'], ...stage }],
      stage: { input_template: review },
      tools: { other: { command: ['obey', '{prompt}'] } },
    });
    const first = await start();
    await until(() => p.exists('../home/reviewing'));
    await first.stop();
    p.open('go');
    expect(changed((await run()).branch)).toEqual(['a']);
  });
});

test("a task's ignored files are named, but for its build output", async () => {
  p.write('.gitignore', 'dist\nlocal.conf\n');
  night([['A', 'mkdir dist; touch a dist/a.js local.conf']]);
  expect((await run()).warnings).toContainEqual(expect.stringMatching(/a\.ignored: local\.conf$/));
});
