import {
  addBranch,
  branchTip,
  commitTree,
  headOf,
  moveBranch,
  userIdentity,
} from '@cli-router/git/internal';
import { expect, test } from '@jest/globals';
import { find, open, p, sh } from './open.js';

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
