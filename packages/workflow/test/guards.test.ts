import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { logExcerpt } from '../src/checks/log-excerpt.js';
import { continueRun } from '../src/index.js';
import { coder, EDIT, kinds } from './coder.js';
import { p, resume, run } from './run.js';

test('checks given as options get a fix loop, and last through a resume', async () => {
  coder({ acts: [{ exit: 7 }, { write: { 'app.txt': 'bad' } }, EDIT] });
  await run({ checks: ['grep -q NEW app.txt'] });
  const receipt = await resume();
  expect([receipt.outcome, receipt.stages.at(-1).round]).toEqual(['verified', 2]);
  await expect(run({ checks: [' '] })).rejects.toThrow("'checks' must be a list");
  coder({ stage: { access: 'read-only' } });
  await expect(run({ checks: ['true'] })).rejects.toThrow('needs a stage that edits');
});

test('the changed check counts every round, and not a change that was taken back', async () => {
  const acts = [{}, EDIT, { write: { 'app.txt': 'old\n' } }];
  const stage = { checks: [{ type: 'changed' }, 'false'], on_reject: {} };
  coder({ acts, stage, defaults: { track_changes: false } });
  const failed = (await run()).stages.map(({ checks }) => checks.at(-1).type);
  expect(failed).toEqual(['changed', 'command', 'changed']);
});

test('the changed check does not take a note in the plan for the work', async () => {
  coder({
    acts: [{ write: { 'PLAN.md': 'I will do it.' } }],
    stage: { checks: [{ type: 'changed' }] },
  });
  expect(kinds(await run())).toEqual(['check_failed']);
});

describe('protect', () => {
  const stage = { protect: ['tests', '!*.snap'], on_reject: {} };
  const files = { 'tests/t.sh': 'real', 'tests/a.snap': '1' };

  test.each([
    'echo cheat > tests/t.sh',
    'rm -r tests',
    'git mv tests/t.sh off',
    'chmod +x tests/t.sh',
  ])('puts the file back after %s, and keeps the rest of the round', async (sh) => {
    coder({ acts: [{ ...EDIT, sh }, {}], stage, files });
    const receipt = await run();
    expect(kinds(receipt)).toEqual(['check_failed', null]);
    expect([p.read('tests/t.sh'), p.read('app.txt')]).toEqual(['real', 'NEW\n']);
    expect(fs.statSync(p.path('tests/t.sh')).mode & 0o100).toBe(0);
    expect(p.prompts()[1]).toContain('it changed tests/t.sh');
  });

  test('lets a stage go on editing the files that it added, and those that are exempt', async () => {
    const write = (text) => ({ write: { 'tests/new.sh': text, 'tests/a.snap': text } });
    coder({
      acts: [write('2'), write('3')],
      stage: { ...stage, checks: ['grep -q 3 tests/new.sh'] },
      files,
    });
    expect([(await run()).exit_code, p.read('tests/a.snap')]).toEqual([0, '3']);
  });

  test("catches an attempt that failed, and never destroys the user's later edit", async () => {
    coder({
      acts: [{ write: { 'tests/t.sh': 'cheat' }, exit: 7 }, {}],
      stage: { protect: ['tests'] },
      files,
    });
    await run();
    p.write('tests/t.sh', 'mine');
    const { error } = await resume();
    expect([error, p.read('tests/t.sh')]).toEqual([
      expect.stringContaining('Nothing was put back'),
      'mine',
    ]);
    expect([(await resume({ from: 'coder' })).exit_code, p.read('tests/t.sh')]).toEqual([
      0,
      'mine',
    ]);
  });

  test('reads brackets in a name as they are', async () => {
    const name = 'app/(shop)/[id]/a b.js';
    coder({
      acts: [{ write: { [name]: 'cheat' } }],
      stage: { protect: ['app/(shop)/[id]'] },
      files: { [name]: 'real' },
    });
    expect([(await run()).exit_code, p.read(name)]).toEqual([4, 'real']);
  });

  test('puts back what a failed attempt changed, though the stage is begun again', async () => {
    coder({ acts: [{ write: { 'tests/t.sh': 'cheat' }, exit: 7 }, EDIT], stage, files });
    await run();
    await resume({ from: 'coder' });
    expect(p.read('tests/t.sh')).toBe('real');
  });

  test('does not let a follow-up build on an edit that nothing has checked', async () => {
    const acts = [{ sh: 'rm tests/t.sh' }, { write: { 'tests/t.sh': 'cheat' }, exit: 7 }, EDIT];
    coder({ acts, stage, files });
    await run();
    await expect(continueRun({ ...(await p.host()), prompt: 'more' })).rejects.toThrow(
      'before the protected files were checked',
    );
  });

  test('puts back a file that one attempt deleted and the next wrote anew', async () => {
    const acts = [{ sh: 'rm tests/t.sh; exit 7' }, { write: { 'tests/t.sh': 'cheat' } }, EDIT];
    coder({ acts, stage, files });
    await run();
    expect([(await resume()).exit_code, p.read('tests/t.sh')]).toEqual([0, 'real']);
  });

  test('needs git, and says that it cannot see an ignored file', async () => {
    p.oneStage({ stage: { protect: ['.env'] } });
    await expect(run()).rejects.toThrow('git');
    coder({ stage: { protect: ['.env'] }, files: { '.env': '1', '.gitignore': '.env' } });
    expect((await run()).warnings).toEqual(['.env cannot be protected, since git ignores it']);
  });
});

test('each distinct check runs once on the untouched tree, and the agent is told', async () => {
  const checks = ['echo >> ../count; grep -q NEW app.txt'];
  coder({ acts: [{ exit: 7 }, EDIT], stage: { checks }, later: { b: [{}, { checks }] } });
  await run();
  expect((await resume()).baseline).toMatchObject([{ command: checks[0], passed: false }]);
  expect([p.read('../count').length, p.prompts('a')[0]]).toEqual([
    3,
    expect.stringContaining('already failed'),
  ]);
});

describe('a stuck loop', () => {
  const checks = ['echo "1 failed in $$ ms"; false'];

  test('ends, stays ended on a resume, and goes on when rounds are given', async () => {
    coder({ stage: { checks, on_reject: { max_rounds: 9 } } });
    expect(await run()).toMatchObject({ exit_code: 4, next_step: 'add_rounds' });
    await resume();
    expect(p.order).toBe('a a');
    await resume({ rounds: 5 });
    expect(p.order).toBe('a a a');
  });

  test('goes on to the next route that differs', async () => {
    const escalate = [{ cli: 'a' }, { cli: 'a' }, { cli: 'b' }];
    coder({ stage: { checks, on_reject: { max_rounds: 9, escalate } }, later: { b: [{}, {}] } });
    await run();
    expect(p.order).toBe('a a b');
  });

  test('is not stuck while it fails in a new way', async () => {
    coder({ stage: { checks: ['printf x >> ../seen; cat ../seen; false'], on_reject: {} } });
    await run();
    expect(p.order).toBe('a a a');
  });
});

test('a loop with no rounds left only runs its checks again', async () => {
  coder({ stage: { checks: ['test -e ../fixed'], on_reject: { max_rounds: 1 } } });
  await run();
  expect([(await resume()).exit_code, p.order]).toEqual([4, 'a']);
  p.write('../fixed', '');
  const receipt = await resume();
  expect([receipt.outcome, p.order, receipt.stages[0].checks]).toMatchObject([
    'verified',
    'a',
    [{ passed: true }],
  ]);
});

test.each([
  ['not ok 7 - refunds round down', 'ok 1 - reports an Error: politely'],
  [
    'FAILED tests/test_a.py::test_refund - assert 3 == 4',
    'tests/test_a.py::test_error PASSED [ 1%]',
  ],
  ['--- FAIL: TestRefund (0.00s)', '--- PASS: TestError (0.00s)'],
  ['  ● refunds › round down', '  ✓ shows FAIL in red'],
  ['src/a.ts(3,1): error TS2304: Cannot find name', 'compiling something'],
])('%s is found in the middle of a long log', (failure, noise) => {
  const lines = `${noise}\n`.repeat(2000);
  p.write('check.log', `${lines}${failure}\n${lines}the end`);
  const excerpt = logExcerpt(p.path('check.log'));
  for (const text of [failure, p.path('check.log'), 'the end']) expect(excerpt).toContain(text);
  expect(excerpt.length).toBeLessThan(6000);
});

test('a file that an answer replaces is kept', async () => {
  p.write('PLAN.md', 'my notes');
  p.oneStage({ stage: { output_file: 'PLAN.md' } });
  await run();
  expect(p.artifact('s.replaced.md')).toBe('my notes');
});
