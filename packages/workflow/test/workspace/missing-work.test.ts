import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { fanOut, first, lend, second, worktrees } from '../fan-out.js';
import { p, resume, run, until } from '../run.js';

/** `one` and then `two`, in the checkout. */
function chain(one, two, stage = {}) {
  const tools = { one: p.agent('one', ...[one].flat()), two: p.agent('two', ...[two].flat()) };
  const stages = [
    { id: 'one', tool: 'one' },
    { id: 'two', tool: 'two', ...stage },
  ];
  p.configure(tools, stages, { defaults: { track_changes: true } });
  p.write('a.txt', 'old\n');
  p.commitAll();
}
const EDIT = { write: { 'a.txt': 'new\n' } };

describe('when the checkout moves', () => {
  test.each([
    'git reset -q --hard',
    'git checkout -qf -b other',
    'git stash -q',
    'git stash -q; git stash pop -q; git reset -q --hard',
  ])('by %s, the run says what is missing, and a resume puts it back', async (sh) => {
    chain(EDIT, { sh });
    expect(await run()).toMatchObject({
      status: 'failed',
      error: expect.stringContaining("lacks the work of 'one' in a.txt"),
    });
    expect([(await resume()).exit_code, p.read('a.txt'), p.order]).toEqual([0, 'new\n', 'one two']);
  });

  test('between two merges, the run fails', async () => {
    fanOut(first(EDIT), second({}));
    p.write('a.txt', 'old\n');
    p.commitAll();
    const onEvent = ({ event, key }) => {
      if (event === 'stage_started' && key === 'right') p.open('right-started');
      if (event !== 'stage_finished' || key !== 'left') return;
      p.git('reset', '--hard');
      p.open('left-done');
    };
    expect([(await run({ onEvent })).error, p.calls('join')]).toEqual([
      expect.stringContaining('a.txt'),
      [],
    ]);
  });

  test('and moves back, a resume brings nothing of the other branch', async () => {
    chain(EDIT, { sh: 'git checkout -qf other' });
    p.git('checkout', '-b', 'other');
    p.write('theirs', '');
    p.commitAll();
    p.git('checkout', 'main');
    await run();
    p.git('checkout', 'main');
    expect([(await resume()).exit_code, p.git('status', '--porcelain')]).toEqual([0, ' M a.txt\n']);
  });

  test('while the run is stopped, no agent starts before the user is told', async () => {
    chain(EDIT, {}, { approve: true });
    await run();
    p.git('reset', '--hard');
    expect([(await resume({ approve: true })).status, p.order]).toEqual(['failed', 'one']);
    expect([(await resume()).status, p.read('a.txt')]).toEqual(['succeeded', 'new\n']);
  });

  test('an unfinished stage that lost its work is redone', async () => {
    chain({}, EDIT, { checks: ['test -e ../go'] });
    await run();
    p.git('reset', '--hard');
    p.open('go');
    expect([(await resume()).exit_code, p.read('a.txt'), p.order]).toEqual([
      0,
      'new\n',
      'one two two',
    ]);
  });

  test.each([
    ['takes the work along', 'git checkout -qb other; git commit -qam work'],
    [
      'is a stash and a pop, before an edit is taken back',
      'git stash -q; git stash pop -q; echo old > a.txt',
    ],
  ])('all is well if the move %s', async (_, sh) => {
    chain(EDIT, { sh });
    expect((await run()).error).toBeNull();
  });
});

describe('a stage whose worktree is deleted after it answered is redone', () => {
  const check =
    'test -e "$HOME/go" || ! test -s "$HOME/../calls" || { touch "$HOME/checking"; sleep 60; }';
  const killAndDelete = async (name, args) => {
    p.commitAll();
    const { child, ended } = p.start(['run', 'task', ...args]);
    await until(() => p.exists('../home/checking'));
    child.kill('SIGKILL');
    await ended;
    fs.rmSync(p.calls(name)[0].cwd, { recursive: true });
    p.write('../home/go', '');
    const receipt = await resume();
    expect([receipt.exit_code, p.calls(name).length, worktrees()]).toEqual([0, 2, 0]);
    return receipt;
  };

  test('beside another', async () => {
    fanOut({}, EDIT, { stage: { checks: [check] } });
    await killAndDelete('right', []);
    expect(p.read('a.txt')).toBe('new\n');
  });

  test('on a branch', async () => {
    p.oneStage({ acts: [EDIT], stage: { checks: [check] } });
    const { branch } = await killAndDelete('a', ['--worktree']);
    expect(p.git('show', `${branch}:a.txt`)).toBe('new\n');
  });

  test('by the agent itself', async () => {
    fanOut({}, [{ sh: 'rm -rf "$PWD"' }, EDIT]);
    p.commitAll();
    expect((await run()).error).toContain('has been deleted');
    expect([(await resume()).exit_code, p.read('a.txt'), worktrees()]).toEqual([0, 'new\n', 0]);
  });
});

test("a stage cannot reach the user's stash", async () => {
  fanOut({}, { sh: 'git stash pop -q || git stash clear' });
  p.write('a.txt', 'old\n');
  p.commitAll();
  p.write('a.txt', 'shelved\n');
  p.git('stash');
  const before = p.git('stash', 'list');
  expect([(await run()).warnings, p.git('stash', 'list'), p.read('a.txt')]).toEqual([
    [],
    before,
    'old\n',
  ]);
});

describe('a worktree', () => {
  test("lies under worktree_dir, finds the project's modules, and gets the included files", async () => {
    const defaults = { worktree_dir: '~/trees', worktree_include: ['.env*', 'conf/keys'] };
    const sh = `node -e "require('dep')"; cat .env.local conf/keys/a > seen; : > .gitignore`;
    p.oneStage({ acts: [{ sh }], defaults });
    p.write('.gitignore', 'node_modules\n.env*\nkeys\n');
    p.commitAll();
    for (const file of ['node_modules/dep/index.js', '.env.local', 'conf/keys/a'])
      p.write(file, ';');
    const { branch, warnings } = await run({ worktree: true });
    const { cwd } = p.calls()[0];
    expect([cwd.startsWith(`${p.env.HOME}/trees/`), p.exists(path.dirname(cwd))]).toEqual([
      true,
      false,
    ]);
    expect([
      p.git('ls-tree', '-r', '--name-only', branch),
      p.git('show', `${branch}:seen`),
    ]).toEqual(['.gitignore\ncli-router.yaml\nseen\n', ';;']);
    expect([warnings, p.exists('node_modules/dep/index.js')]).toEqual([[], true]);
  });

  test("of the caller's is left as it stands, and another gets the work of a stage that passed", async () => {
    chain(EDIT, [{ exit: 7 }, { sh: 'cat a.txt > b.txt' }]);
    expect([(await run(await lend('x'))).branch, p.read('../x/a.txt')]).toEqual([null, 'new\n']);
    await expect(resume()).rejects.toThrow("backlog's task");
    expect([(await resume(await lend('y'))).exit_code, p.read('../y/b.txt')]).toEqual([0, 'new\n']);
    expect([p.git('status', '--porcelain'), p.git('branch')]).toEqual(['', '* main\n']);
  });

  test('has not lost the protected file that the router was putting back when it was killed', async () => {
    chain({}, EDIT, { protect: ['a.txt'] });
    const lent = await lend('x');
    const journal = `${(await run(lent)).run_dir}/journal.jsonl`;
    const text = fs.readFileSync(journal, 'utf8');
    fs.writeFileSync(journal, text.slice(0, text.indexOf('{"type":"files_put_back"')));
    expect([(await resume(lent)).error, p.read('../x/a.txt'), p.order]).toEqual([
      expect.stringContaining('it changed a.txt'),
      'old\n',
      'one two',
    ]);
  });
});

test.each([
  ['git ignores it', 'PLAN.md\n', {}],
  ['commit_plan is false', '', { commit_plan: false }],
])(
  'the plan stays off the branch if %s, and can be edited during a pause',
  async (_, ignored, defaults) => {
    const tools = { ...p.agents('plan'), code: p.agent('code', { sh: 'cat PLAN.md > made' }) };
    const stages = [
      { id: 'planner', tool: 'plan', output_file: 'PLAN.md' },
      { id: 'coder', tool: 'code', approve: true },
    ];
    p.configure(tools, stages, { defaults });
    p.write('.gitignore', ignored);
    p.commitAll();
    p.write('PLAN.md', 'an old plan');
    const { branch, error } = await run({ worktree: true });
    p.write(`${/The plan is in (\S+),/.exec(error)[1]}/PLAN.md`, 'edited');
    await resume({ approve: true });
    expect([
      p.git('log', '--format=', '--name-only', `main..${branch}`),
      p.git('show', `${branch}:made`),
    ]).toEqual(['made\n', 'edited']);
  },
);

test('a repository that git distrusts is named in the warning', async () => {
  chain({}, {});
  const { warnings } = await run({ env: { ...p.env, GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } });
  expect(warnings).toEqual([expect.stringMatching(/^changes are not tracked .*safe\.directory/)]);
});
