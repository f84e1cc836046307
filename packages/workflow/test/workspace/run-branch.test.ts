import { describe, expect, test } from '@jest/globals';
import { worktrees } from '../fan-out.js';
import { p, resume, run } from '../run.js';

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
    p.git('add', 'mine.txt');
    const { branch, run_id } = await run({ worktree: true });
    expect(branch).toBe(`cli-router/${run_id}`);
    expect(log(branch)).toEqual([
      'coder: task',
      'Uncommitted work at the start of the run',
      'Start',
    ]);
    expect([
      p.git('show', `${branch}:made.txt`),
      p.git('status', '--porcelain'),
      worktrees(),
    ]).toEqual(['plan answer!', 'A  mine.txt\n', 0]);
  });

  test("gives agents the user's untracked files, and commits only those that they change", async () => {
    p.oneStage({
      acts: [{ sh: 'echo more >> draft; exit 7' }, { sh: 'test -s private && echo 6 > size' }],
    });
    p.commitAll();
    p.write('private', 'unsent');
    p.write('draft', 'begun\n');
    const { branch } = await run({ worktree: true });
    await resume();
    expect(p.git('log', '--all', '--format=', '--name-only', '^main')).toBe('size\ndraft\ndraft\n');
    const shown = ['size', 'draft'].map((name) => p.git('show', `${branch}:${name}`).trim());
    expect([...shown, p.git('show', `${branch}~2:draft`)]).toEqual(['6', 'begun\nmore', 'begun\n']);
  });

  test("asks again on a resume if an agent's edits clashed with a branch that it left checked out", async () => {
    p.oneStage({
      acts: [
        { sh: 'git checkout -q other; echo own >> theirs; echo done' },
        { write: { redone: '' } },
      ],
    });
    p.commitAll();
    p.git('switch', '-qc', 'other');
    p.write('theirs', 'not for main\n');
    p.commitAll();
    p.git('switch', '-q', 'main');
    const { branch, error } = await run({ worktree: true });
    expect(error).toContain('branch.other-branch.patch');
    expect(p.artifact('branch.other-branch.patch')).toContain('+own');
    expect((await resume()).exit_code).toBe(0);
    expect(p.git('diff', '--name-only', 'main', branch)).toBe('redone\n');
  });

  test('keeps the ignored files that an agent wrote, but no large build', async () => {
    p.oneStage({ acts: [{ sh: 'mkdir dist; head -c 2000000 /dev/zero > dist/app; touch notes' }] });
    p.write('.gitignore', 'dist\nnotes\n');
    p.commitAll();
    const { warnings } = await run({ worktree: true });
    expect(warnings).toEqual([expect.stringMatching(/branch\.ignored: notes$/)]);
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

  test('takes another name if a run in another folder has taken its own', async () => {
    p.oneStage({ acts: [{ write: { 'made.txt': 'work' } }] });
    p.commitAll();
    const onEvent = ({ event, run_id }) => {
      if (event === 'workflow_started') p.git('branch', `cli-router/${run_id}`);
    };
    const { branch, run_id } = await run({ worktree: true, onEvent });
    expect([branch, log(branch), log(`cli-router/${run_id}`)]).toEqual([
      `cli-router/${run_id}.2`,
      ['s: task', 'Start'],
      ['Start'],
    ]);
  });

  test("keeps what the set-up made out of the first stage's commit", async () => {
    p.oneStage({
      acts: [{ write: { work: '' } }],
      defaults: { worktree_setup: 'touch generated' },
    });
    p.commitAll();
    const { branch } = await run({ worktree: true });
    expect(log(branch)).toEqual(['s: task', 'Made by worktree_setup', 'Start']);
    expect(p.git('show', '--format=', '--name-only', branch)).toBe('work\n');
  });

  test('reads its own plan, even by an absolute path, and says where that is', async () => {
    p.configure({ ...p.agents('plan'), code: p.agent('code', { sh: 'cat "$1"' }) }, [
      { id: 'planner', tool: 'plan', output_file: p.path('PLAN.md') },
      { id: 'coder', tool: 'code', approve: true, input_template: '{plan_path}' },
    ]);
    p.write('PLAN.md', 'an old plan');
    p.commitAll();
    const { branch, error } = await run({ worktree: true });
    expect(error).toContain(`on the branch ${branch}`);
    expect((await resume({ approve: true })).artifacts.plan).toBeUndefined();
    expect([p.artifact('coder.stdout'), p.read('PLAN.md')]).toEqual(['plan answer', 'an old plan']);
  });

  test('keeps a commit that the user makes on its branch meanwhile', async () => {
    p.oneStage({ acts: [{ write: { work: '' } }] });
    p.commitAll();
    const onEvent = ({ event, run_id }) => {
      if (event !== 'stage_started') return;
      p.git('switch', '-q', `cli-router/${run_id}`);
      p.write('mine', '');
      p.commitAll();
      p.git('switch', '-q', 'main');
    };
    const { branch } = await run({ worktree: true, onEvent });
    expect(p.git('diff', '--name-only', 'main', branch)).toBe('mine\nwork\n');
  });

  test('is refused outside git', async () => {
    p.oneStage();
    await expect(run({ worktree: true })).rejects.toThrow('needs git');
    expect(p.runs()).toEqual([]);
  });

  test('gets the work of an agent that checked out another branch, and leaves that one be', async () => {
    p.oneStage({ acts: [{ sh: 'git checkout -q other; echo work > made.txt' }] });
    p.commitAll();
    p.git('branch', 'other');
    const { branch } = await run({ worktree: true });
    expect([p.git('show', `${branch}:made.txt`), log('other')]).toEqual(['work\n', ['Start']]);
  });
});
