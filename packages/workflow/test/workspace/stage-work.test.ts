import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { fanOut, first, gitState, runInTurn, second, worktrees } from '../fan-out.js';
import { FOREVER, p, resume, run, until } from '../run.js';

const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n';

describe('stages that overlap', () => {
  test("merge every kind of change, and leave the user's index, stash and edits alone", async () => {
    const odd = `-a "b"\t*\n日本.txt`;
    fanOut(
      first({
        sh: String.raw`mv moved.txt renamed.txt; rm gone.txt; chmod +x tool; printf '\000\377' > blob.bin; sed s/1/left/ both.txt > t; mv t both.txt`,
        out: 'L',
      }),
      second({
        write: { [odd]: 'odd', 'deep/er/new.txt': 'new' },
        sh: 'echo more >> moved.txt; ln -s tool link; sed s/9/right/ both.txt > t; mv t both.txt',
        out: 'R',
      }),
    );
    for (const name of ['moved.txt', 'gone.txt', 'tool', 'both.txt', 'mine.txt'])
      p.write(name, name + LINES);
    p.commitAll();
    p.write('mine.txt', 'stashed');
    p.git('stash');
    p.write('mine.txt', 'staged');
    p.git('add', 'mine.txt');
    p.write('mine.txt', 'unstaged');
    p.write('untracked.txt', 'untracked');
    const before = gitState();

    expect((await runInTurn()).exit_code).toBe(0);
    expect(p.calls('left')[0].files).toContain('untracked.txt');
    expect(
      ['both.txt', 'renamed.txt', odd, 'deep/er/new.txt', 'mine.txt'].map((name) => p.read(name)),
    ).toEqual([
      'both.txtleft\n2\n3\n4\n5\n6\n7\n8\nright\n',
      `moved.txt${LINES}more\n`,
      'odd',
      'new',
      'unstaged',
    ]);
    expect([
      p.exists('gone.txt'),
      fs.readlinkSync(p.path('link')),
      fs.statSync(p.path('tool')).mode & 0o100,
    ]).toEqual([false, 'tool', 0o100]);
    expect([...fs.readFileSync(p.path('blob.bin'))]).toEqual([0, 255]);
    expect(p.prompts('join')).toEqual(['## left\nL\n\n## right\nR']);
    expect([gitState(), worktrees()]).toEqual([before, 0]);
  });

  test('clash with nothing applied, and a resume redoes the loser on the merged tree', async () => {
    fanOut(first({ write: { 'a.txt': 'left\n' } }), [
      second({ write: { 'a.txt': 'right\n', 'b.txt': 'b' } }),
      { sh: 'echo right >> a.txt' },
    ]);
    p.write('a.txt', 'base\n');
    p.commitAll();
    expect(await runInTurn()).toMatchObject({
      exit_code: 5,
      failure_kind: 'merge_conflict',
      error: expect.stringContaining('a.txt'),
    });
    expect([p.read('a.txt'), p.exists('b.txt'), worktrees()]).toEqual(['left\n', false, 0]);
    expect(p.artifact('right.diff')).toContain('+right');
    expect([(await resume()).exit_code, p.read('a.txt')]).toEqual([0, 'left\nright\n']);
  });

  test('are not paid for again once the user has cleared the clash', async () => {
    fanOut(first({ write: { 'a.txt': 'left' } }), second({ write: { 'a.txt': 'right' } }));
    p.commitAll();
    await runInTurn();
    fs.rmSync(p.path('a.txt'));
    expect([(await resume()).exit_code, p.read('a.txt'), p.calls('right').length]).toEqual([
      0,
      'right',
      1,
    ]);
  });

  test('never overwrite a file that git ignores', async () => {
    fanOut({}, { write: { '.gitignore': '', '.env': 'theirs' } });
    p.write('.gitignore', '.env\n');
    p.commitAll();
    p.write('.env', 'mine');
    expect([(await run()).exit_code, p.read('.env')]).toEqual([5, 'mine']);
  });

  test('keep what git could not carry, but not what the set-up made', async () => {
    const defaults = { worktree_setup: 'mkdir deps; touch deps/lib generated.txt' };
    fanOut(
      {},
      {
        write: { 'out.log': 'result' },
        sh: 'test -f deps/lib; git init -q inner; touch inner/work',
      },
      { defaults },
    );
    p.write('.gitignore', '*.log\ndeps\n');
    p.commitAll();
    const { exit_code, warnings } = await run();
    expect([exit_code, p.exists('generated.txt')]).toEqual([0, false]);
    expect([p.artifact('right.ignored/out.log'), p.artifact('right.ignored/inner/work')]).toEqual([
      'result',
      '',
    ]);
    expect(warnings).toEqual([expect.stringMatching(/right\.ignored: inner\/, out\.log$/)]);
  });

  test('fail with the output of a set-up that fails', async () => {
    fanOut({}, {}, { defaults: { worktree_setup: 'echo no network; false' } });
    p.commitAll();
    expect(await run()).toMatchObject({
      exit_code: 2,
      error: expect.stringContaining('worktree_setup exited'),
    });
    expect([p.order, p.artifact('left.setup.log'), worktrees()]).toEqual(['', 'no network\n', 0]);
  });

  test('work from a subfolder of a repository with no commit, and see an ignored plan', async () => {
    p.git('init', '--quiet');
    p.write('.gitignore', 'PLAN.md\n');
    p.cwd = p.path('sub');
    p.write('PLAN.md', 'plan');
    fanOut({ sh: 'cat PLAN.md > copy.txt' }, { write: { '../top.txt': 'top' } });
    expect((await run()).exit_code).toBe(0);
    expect([p.read('copy.txt'), p.read('../top.txt'), p.git('ls-files'), worktrees()]).toEqual([
      'plan',
      'top',
      '',
      0,
    ]);
  });

  test('fix their own work in later rounds, and merge only what passes', async () => {
    fanOut(
      {},
      { sh: 'echo x >> count' },
      { stage: { checks: ['test "$(cat count)" != x'], on_reject: {} } },
    );
    p.commitAll();
    expect([(await run()).exit_code, p.read('count')]).toEqual([0, 'x\nx\n']);
  });

  test('have their unfinished work saved when cancelled, and get it back on resume', async () => {
    fanOut({}, [
      { write: { 'half.txt': 'half' }, sh: 'touch "$HOME/written"', ...FOREVER },
      { sh: 'cat half.txt > whole.txt' },
    ]);
    p.commitAll();
    const controller = new AbortController();
    const running = run({ signal: controller.signal });
    await until(() => p.exists('../home/written'));
    controller.abort();
    expect([(await running).status, p.exists('half.txt'), worktrees()]).toEqual([
      'interrupted',
      false,
      0,
    ]);
    expect(p.artifact('right.diff')).toContain('+half');
    expect([(await resume()).exit_code, p.read('whole.txt')]).toEqual([0, 'half']);
  });

  test('run one at a time outside git, with a warning', async () => {
    fanOut({}, {});
    expect((await run()).warnings).toEqual(['stages run one at a time outside a git repository']);
    expect(p.calls().map(({ cwd }) => cwd)).toEqual([p.cwd, p.cwd, p.cwd]);
  });

  test('do not blame a reader for what another stage merged', async () => {
    fanOut(first({ write: { 'new.txt': 'new' } }), second({}), {
      defaults: { track_changes: true },
      stage: { access: 'read-only' },
    });
    p.commitAll();
    expect([(await runInTurn()).exit_code, p.calls('right')[0].cwd]).toEqual([0, p.cwd]);
  });
});
