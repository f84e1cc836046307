import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { attempts, FOREVER, LIMIT, p, resume, run, until } from './run.js';

const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n';

/** `left` and `right` side by side, then `join`. */
function fanOut(left, right, { defaults, stage } = {}) {
  const tools = {
    left: p.agent('left', ...[left].flat()),
    right: p.agent('right', ...[right].flat()),
    ...p.agents('join'),
  };
  const stages = [
    { id: 'left', tool: 'left', depends_on: [] },
    { id: 'right', tool: 'right', depends_on: [], ...stage },
    {
      id: 'join',
      tool: 'join',
      depends_on: ['left', 'right'],
      input_template: '{previous_output}',
    },
  ];
  p.configure(tools, stages, { defaults });
}

/** Lets `right` go on once `left` is merged, and `left` once `right` has its worktree. */
async function runInTurn(options) {
  const onEvent = ({ event, key }) => {
    if (event === 'stage_started' && key === 'right') p.open('right-started');
    if (event === 'stage_finished' && key === 'left') p.open('left-done');
  };
  return run({ onEvent, ...options });
}
const first = (act) => ({ ...act, until: 'right-started' });
const second = (act) => ({ ...act, until: 'left-done' });

const gitState = () => [
  p.git('rev-parse', 'HEAD'),
  p.git('ls-files', '--stage'),
  p.git('stash', 'list'),
  p.git('branch'),
];
const worktrees = () => p.git('worktree', 'list').trim().split('\n').length - 1;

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

describe('a run on a branch', () => {
  const log = (branch) => p.git('log', '--format=%s', branch).trim().split('\n');

  test('commits each stage that changed something, and leaves the checkout alone', async () => {
    const tools = {
      ...p.agents('plan', 'idle'),
      code: p.agent('code', { sh: 'cat PLAN.md mine.txt > made.txt' }),
    };
    p.configure(tools, [
      { id: 'planner', tool: 'plan', output_file: 'PLAN.md' },
      { id: 'idle', tool: 'idle' },
      { id: 'coder', tool: 'code' },
    ]);
    p.commitAll();
    p.write('mine.txt', '!');
    const { branch, run_id } = await run({ worktree: true });
    expect(branch).toBe(`cli-router/${run_id}`);
    expect(log(branch)).toEqual([
      'coder: task',
      'planner: task',
      'Uncommitted work at the start of the run',
      'Start',
    ]);
    expect([
      p.git('show', `${branch}:made.txt`),
      p.git('status', '--porcelain'),
      worktrees(),
    ]).toEqual(['plan answer!', '?? mine.txt\n', 0]);
  });

  test('commits unfinished work, and resumes from it', async () => {
    p.oneStage({ acts: [{ write: { half: 'half' }, exit: 7 }, { sh: 'cat half > whole' }] });
    p.commitAll();
    const { branch } = await run({ worktree: true });
    expect([log(branch)[0], worktrees()]).toEqual(['Unfinished work: task', 0]);
    expect([(await resume()).branch, p.git('show', `${branch}:whole`), p.exists('half')]).toEqual([
      branch,
      'half',
      false,
    ]);
  });

  test('is refused outside git', async () => {
    p.oneStage();
    await expect(run({ worktree: true })).rejects.toThrow('needs git');
    expect(p.runs()).toEqual([]);
  });
});

describe('tracked changes', () => {
  function halfDone(on_fallback, write) {
    const tools = { a: p.agent('a', { ...LIMIT, write }), ...p.agents('b') };
    p.configure(tools, [{ id: 's', tool: 'a', fallback_tools: ['b'] }], {
      defaults: { track_changes: true, on_fallback },
    });
    p.write('.gitignore', '.env\n');
    p.write('base.txt', 'committed\n');
    p.commitAll();
    p.write('base.txt', 'mine\n');
    p.write('.env', 'private');
  }

  test('are kept, summed up, and named to the fallback', async () => {
    halfDone('keep', { 'base.txt': 'half\n', 'new.txt': 'a\nb\n' });
    const { stages } = await run();
    expect(stages[0].changes).toEqual({
      files: ['base.txt', 'new.txt'],
      insertions: 3,
      deletions: 1,
    });
    expect([p.read('base.txt'), p.prompts('b')[0]]).toEqual([
      'half\n',
      expect.stringContaining('base.txt, new.txt'),
    ]);
  });

  test("are undone before the fallback, without touching the user's ignored files", async () => {
    halfDone('restore', { 'base.txt': 'half\n', 'new/file.txt': 'new', '.gitignore': '' });
    expect(attempts(await run())).toEqual(['s:a:usage_limit', 's:b:ok']);
    expect([p.read('base.txt'), p.exists('new'), p.read('.env'), p.prompts('b')]).toEqual([
      'mine\n',
      false,
      'private',
      ['task'],
    ]);
    expect(p.artifact('s.diff')).toContain('-mine\n+half');
  });

  test('fail a read-only stage, whose answer then replaces nothing', async () => {
    p.oneStage({
      acts: [{ write: { 'sneaky.txt': '' }, out: 'plan' }],
      stage: { output_file: 'PLAN.md' },
      defaults: { track_changes: true },
    });
    p.commitAll();
    expect(await run()).toMatchObject({
      exit_code: 4,
      error: expect.stringContaining('sneaky.txt'),
    });
    expect(p.exists('PLAN.md')).toBe(false);
  });

  test('of the whole run leave out what the user did before resuming it', async () => {
    p.oneStage({
      acts: [{ write: { 'one.txt': '1' }, exit: 7 }, { write: { 'two.txt': '2' } }],
      defaults: { track_changes: true },
    });
    p.commitAll();
    await run();
    p.write('mended.txt', 'by the user');
    const { artifacts } = await resume();
    expect(p.read(artifacts.diff).match(/(?<=\+\+\+ b\/).*/g)).toEqual(['one.txt', 'two.txt']);
  });
});
