import {
  addBranch,
  branchTip,
  commitTree,
  headOf,
  moveBranch,
  restoreStash,
  stashEntries,
  userIdentity,
} from '@cli-router/git/internal';
import { expect, test } from '@jest/globals';
import { find, open, p, sh } from './open.js';

const worktrees = () => p.git('worktree', 'list').trim().split('\n').length - 1;

test('there is none outside a repository', async () => {
  expect(await find()).toBeUndefined();
});

test("a snapshot is committed in the user's name, and a branch moves only from where it was", async () => {
  const { git, inCheckout } = await open();
  p.git('config', 'user.name', 'Local Name');
  const from = await headOf(git);
  const name = await addBranch(git, 'work', from);
  const options = { parent: from, message: '--title', identity: await userIdentity(git) };
  const to = await commitTree(git, (await inCheckout('touch new')).to, options);
  expect(await moveBranch(git, name, { from, to })).toBe(true);
  expect(await moveBranch(git, name, { from, to: from })).toBe(false);
  expect(await branchTip(git, name)).toBe(to);
  const author = p.git('var', 'GIT_AUTHOR_IDENT').replace(/ <.*\n/, '');
  expect(p.git('log', '-1', '--format=%an: %s', name)).toBe(`${author}: --title\n`);
});

test('worktrees are listed with their branches, whatever their names', async () => {
  await open();
  const [odd, gone] = [p.path('../two\nlines é'), p.path('../gone')];
  p.git('worktree', 'add', '-b', 'ours/é', '--lock', odd);
  p.git('worktree', 'add', '--detach', gone);
  sh('rm -r ../gone');
  expect(await (await find()).listWorktrees()).toEqual([
    { dir: p.cwd, branch: 'main' },
    { dir: gone, branch: undefined },
    { dir: odd, branch: 'ours/é' },
  ]);
});

test('a branch gets another name if its own cannot be had', async () => {
  const { git } = await open();
  const add = (name) => addBranch(git, name, 'HEAD');
  expect([await add('ours'), await add('ours'), await add('ours/run')]).toEqual([
    'ours',
    'ours.2',
    'ours-run',
  ]);
});

const DAMAGE = [
  ['locked', 'git worktree lock .'],
  ['write-protected', 'mkdir sub; touch sub/file; chmod -R a-w .'],
  ['without its link', 'rm .git'],
  ['another repository', 'rm .git; git init -q'],
  ['forgotten by git', 'rm -r "$(git rev-parse --git-dir)"'],
];

test.each(DAMAGE)('a worktree that is %s is reopened with its work', async (_, damage) => {
  const { repository } = await open();
  const dir = `${p.root}/worktree`;
  await repository.addWorktree(dir, { commit: 'HEAD' });
  sh(`echo work > a.txt; ${damage}`, dir);
  await repository.reopenWorktree(dir);
  expect(sh('git diff --name-only', dir)).toBe('a.txt\n');
});

test.each([...DAMAGE, ['deleted', 'rm -r "$PWD"']])(
  'a worktree that is %s is removed',
  async (_, damage) => {
    const { repository } = await open();
    const dir = `${p.root}/worktree`;
    await repository.addWorktree(dir, { commit: 'HEAD' });
    sh(damage, dir);
    await repository.removeWorktree(dir);
    expect([p.exists(dir), worktrees()]).toEqual([false, 0]);
  },
);

test('a worktree that is used again keeps only its ignored files', async () => {
  p.write('.gitignore', 'deps\n');
  const { repository, git } = await open();
  const dir = `${p.root}/worktree`;
  await repository.addWorktree(dir, { commit: 'HEAD' });
  sh(
    `git checkout -qb theirs; touch deps committed; git add .; git commit -qm x; touch new
     git init -q nested; git update-index --skip-worktree a.txt; echo hidden > a.txt
     touch "$(git rev-parse --git-dir)/index.lock"`,
    dir,
  );
  await repository.resetWorktree(dir, await headOf(git));
  expect(sh('echo *; cat a.txt; git branch --show-current; git status -s', dir)).toBe(
    'a.txt deps\none\n',
  );
  expect(p.git('log', '-1', '--format=%s', 'theirs')).toBe('x\n');
});

test('stash entries that were dropped can be put back', async () => {
  const { git } = await open();
  expect(await stashEntries(git)).toEqual([]);
  sh('for n in 1 2; do echo $n > a.txt; git stash push -qm "try $n"; done');
  const [entries, list] = [await stashEntries(git), p.git('stash', 'list')];
  p.git('stash', 'clear');
  await restoreStash(git, entries);
  expect(p.git('stash', 'list')).toBe(list);
});
