import { describe, expect, test } from '@jest/globals';
import { fanOut, gitState, worktrees } from '../fan-out.js';
import { FOREVER, isAlive, p, resume, run, until } from '../run.js';

const COMMIT = 'git add -A && git -c user.name=a -c user.email=a@localhost commit -qm agent';
const userState = () => [...gitState().slice(0, 3), p.git('symbolic-ref', 'HEAD')];

function dirtyRepository() {
  p.commitAll();
  p.write('mine.txt', 'mine');
  p.git('add', 'mine.txt');
  return userState();
}

/** Starts a run, and kills the router once the agent `name` has written `made.txt`. */
async function killDuring(name, args = []) {
  const { child, ended } = p.start(['run', 'task', ...args]);
  await until(() => p.calls(name).some(({ cwd }) => p.exists(`${cwd}/made.txt`)));
  child.kill('SIGKILL');
  await ended;
  await until(() => !p.calls().some(({ pid }) => isAlive(pid)));
}

describe.each([
  ['removes .git and tries to commit', `rm -rf .git; ${COMMIT} || true`],
  ['puts a repository of its own in place of .git', `rm -rf .git; git init -q; ${COMMIT}`],
])('an agent that %s', (_, damage) => {
  const sh = `${damage}; echo work > made.txt`;

  test("in a stage's worktree has its work merged, and leaves the user's repository be", async () => {
    fanOut({}, { sh });
    const before = dirtyRepository();
    expect([(await run()).exit_code, p.read('made.txt')]).toEqual([0, 'work\n']);
    expect([userState(), worktrees()]).toEqual([before, 0]);
  });

  test('on a branch has its work committed there, and the next agent has git again', async () => {
    const tools = { a: p.agent('a', { sh }), b: p.agent('b', { sh: 'git log -1 --format=%s' }) };
    p.configure(
      tools,
      ['a', 'b'].map((id) => ({ id, tool: id })),
    );
    const before = dirtyRepository();
    const { branch } = await run({ worktree: true });
    expect([p.git('show', `${branch}:made.txt`), p.artifact('b.stdout')]).toEqual([
      'work\n',
      'a: task\n',
    ]);
    expect([userState(), worktrees()]).toEqual([before, 0]);
  });

  test('loses nothing when the router is then killed', async () => {
    p.oneStage({ acts: [{ sh, ...FOREVER }, {}] });
    const before = dirtyRepository();
    await killDuring('a', ['--worktree']);
    const { exit_code, branch } = await resume();
    expect([exit_code, p.git('show', `${branch}:made.txt`)]).toEqual([0, 'work\n']);
    expect([userState(), worktrees()]).toEqual([before, 0]);
  });
});

test("started from a git hook, agents and checks in worktrees do not get the user's index", async () => {
  fanOut(
    {},
    { sh: 'touch a; git add a' },
    { stage: { checks: ['touch b; git add b'] }, defaults: { baseline_checks: false } },
  );
  const before = dirtyRepository();
  const env = { ...p.env, GIT_DIR: p.path('.git'), GIT_INDEX_FILE: p.path('.git/index') };
  expect([(await run({ env })).exit_code, userState()]).toEqual([0, before]);
});

test('a stage that is disabled after a kill has its work saved and its worktree removed', async () => {
  const acts = { write: { 'made.txt': 'half' }, ...FOREVER };
  fanOut({}, acts);
  p.commitAll();
  await killDuring('right');
  fanOut({}, acts, { stage: { enabled: false } });
  expect([(await resume()).exit_code, worktrees(), p.exists('made.txt')]).toEqual([0, 0, false]);
  expect(p.artifact('right.diff')).toContain('+half');
});

test("after a kill, the setup's ignored files are not taken for the agent's", async () => {
  const acts = [{ sh: 'touch own.local made.txt', ...FOREVER }, {}];
  p.oneStage({ acts, defaults: { worktree_setup: 'touch setup.local' } });
  p.write('.gitignore', '*.local\n');
  p.commitAll();
  await killDuring('a', ['--worktree']);
  const { warnings } = await resume();
  expect(warnings.join().match(/\w+\.local/g)).toEqual(['own.local']);
});

test("an agent's untracked instruction files are there, and never committed", async () => {
  p.oneStage({ acts: [{ sh: 'cat CLAUDE.local.md AGENTS.md > seen; git add -f .' }] });
  p.write('.gitignore', 'CLAUDE.local.md\n');
  p.commitAll();
  p.write('CLAUDE.local.md', 'local ');
  p.write('AGENTS.md', 'draft');
  const { branch, warnings } = await run({ worktree: true });
  expect([
    p.git('diff', '--name-only', 'main', branch),
    p.git('show', `${branch}:seen`),
    warnings,
  ]).toEqual(['seen\n', 'local draft', []]);
});

test('an agent that leaves another branch checked out has made only its own edits', async () => {
  p.oneStage({ acts: [{ sh: 'git checkout -q other; touch own' }] });
  p.commitAll();
  p.git('switch', '-qc', 'other');
  p.write('theirs', '');
  p.commitAll();
  p.git('switch', '-q', 'main');
  const { branch, warnings } = await run({ worktree: true });
  expect([p.git('diff', '--name-only', 'main', branch), warnings]).toEqual([
    'own\n',
    [expect.stringContaining('another branch')],
  ]);
});

test.each([
  ['a stash', 'git stash -qu', 'stash^3'],
  ['a branch of its own', `git checkout -qb aside; ${COMMIT}; git checkout -q main`, 'aside'],
])('work that an agent leaves in %s is kept', async (_, sh, where) => {
  fanOut({}, { sh: `echo work > made.txt; ${sh}` });
  p.commitAll();
  const { run_dir, warnings } = await run();
  expect(warnings).toContainEqual(expect.stringContaining('right.git'));
  expect(p.git(`--git-dir=${run_dir}/right.git`, 'show', `${where}:made.txt`)).toBe('work\n');
});
