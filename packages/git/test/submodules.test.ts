import { changedPaths, reversed, writePatch } from '@cli-router/git/internal';
import { beforeEach, expect, test } from '@jest/globals';
import { open, p, sh } from './open.js';

const INIT = 'git -c protocol.file.allow=always submodule -q update --init';

beforeEach(() => {
  p.commitAll();
  sh(`git init -q ../lib; cd ../lib; echo s > s; echo t > t; git add .; git commit -qm s`);
  sh(`git -c protocol.file.allow=always submodule -q add ../lib; git commit -qm lib`);
});

test('edits inside count as a change, show in its patch, and can be taken back', async () => {
  const { git, files, holder, inCheckout } = await open();
  await inCheckout('echo mine >> lib/t');
  const change = await inCheckout('echo more >> lib/s; touch lib/new');
  expect(await changedPaths(git, change)).toEqual(['lib']);
  await writePatch(git, change, { file: `${p.root}/patch` });
  expect(p.read(`${p.root}/patch`)).toMatch(/b\/lib\/s\n.*\n s\n\+more/);
  sh('git -C lib gc -q --prune=now');
  expect(await files.apply(reversed(change))).toEqual([]);
  expect(sh('git -C lib status --porcelain')).toBe(' M t\n');
  await files.apply(change);
  await files.snapshot();
  await files.restore(change.from);
  await holder.release();
  expect(sh('git -C lib status --porcelain; git -C lib for-each-ref refs/cli-router')).toBe(
    ' M t\n',
  );
});

test("a worktree's edits are merged with the user's", async () => {
  const { files, inWorktree } = await open();
  p.write('lib/t', 'mine\n');
  const { change, tree } = await inWorktree(`${INIT}; echo more >> lib/s`);
  expect(await files.apply(change, tree.git)).toEqual([]);
  expect([p.read('lib/s'), p.read('lib/t')]).toEqual(['s\nmore\n', 'mine\n']);
});

test('edits that have no submodule to go to are a clash', async () => {
  const { files, inWorktree } = await open();
  p.git('submodule', '-q', 'deinit', 'lib');
  const { change, tree } = await inWorktree(`${INIT}; echo more >> lib/s; touch top`);
  expect([await files.apply(change, tree.git), p.exists('top')]).toEqual([['lib/'], false]);
});

test('checking one out changes nothing', async () => {
  const { git, inWorktree } = await open();
  expect(await changedPaths(git, (await inWorktree(INIT)).change)).toEqual([]);
});

test.each([
  ['is checked out', ':'],
  ['is not', 'git submodule -q deinit lib'],
])("a commit outlives its worktree when the user's submodule %s", async (_, prepare) => {
  const { repository, inWorktree } = await open();
  sh(prepare);
  const { tree, dir } = await inWorktree(`${INIT}; cd lib; echo fix > s; git commit -qam fix`);
  const [kept] = await repository.keepSubmoduleCommits(tree.git);
  await repository.removeWorktree(dir);
  expect(sh(`git gc -q --prune=now; git show ${kept.commit}:s`, kept.repository)).toBe('fix\n');
});
