import fs from 'node:fs';
import {
  areStored,
  changedFiles,
  changedPaths,
  countUntracked,
  readFileAt,
  reversed,
  without,
  writePatch,
} from '@cli-router/git/internal';
import { expect, test } from '@jest/globals';
import { find, open, p, sh } from './open.js';

test('a change lists its files, gives their content, and can leave some out', async () => {
  const { git, inCheckout } = await open();
  const change = await inCheckout(String.raw`rm a.txt; printf 'x\ny\n' > ':*'; printf '\0' > bin`);
  expect(await changedFiles(git, change)).toEqual([
    { path: ':*', status: 'added', insertions: 2, deletions: 0, binary: false },
    { path: 'a.txt', status: 'deleted', insertions: 0, deletions: 1, binary: false },
    { path: 'bin', status: 'added', insertions: 0, deletions: 0, binary: true },
  ]);
  expect(await changedPaths(git, await without(git, change, [':*', 'a.txt']))).toEqual(['bin']);
  expect(String(await readFileAt(git, change.to, ':*'))).toBe('x\ny\n');
  expect(await readFileAt(git, change.to, 'a.txt')).toBeUndefined();
  expect(p.git('diff', '--cached')).toBe('');
});

test.each([
  'chmod +x a.txt',
  'rm a.txt',
  'rm a.txt; ln -s x a.txt',
  'echo eno > a.txt',
  'touch .e',
])('a second snapshot sees %s', async (script) => {
  const { git, inCheckout } = await open();
  expect(await changedPaths(git, await inCheckout(script))).toHaveLength(1);
});

test('an error from git is an error', async () => {
  const { files } = await open();
  const blob = sh('echo work > a.txt; git hash-object a.txt');
  p.write(`.git/objects/${blob.slice(0, 2)}`, 'not a folder');
  await expect(files.snapshot()).rejects.toThrow(/git add failed.*a\.txt/);
});

test('what no tree can hold is named as unsaved', async () => {
  const { files, inCheckout } = await open();
  await inCheckout('git init -q new; touch new/file git~1; echo log > .gitignore; touch log');
  expect((await files.unsavedFiles()).sort()).toEqual(['git~1', 'log', 'new/']);
});

test('what was ignored at first stays out once info/exclude is emptied, but not a new file beside it', async () => {
  p.write('a.txt', 'one\n');
  p.commitAll();
  sh('echo .env > .git/info/exclude; mkdir conf; touch .env conf/.env');
  const { git, inCheckout } = await open();
  const change = await inCheckout(': > .git/info/exclude; touch conf/new');
  expect(await changedPaths(git, change)).toEqual(['conf/new']);
});

test('snapshots outlive garbage collection until they are released', async () => {
  const { git, holder, inCheckout } = await open();
  const { to } = await inCheckout('echo draft > new');
  await inCheckout('rm new; git gc -q --prune=now');
  expect(String(await readFileAt(git, to, 'new'))).toBe('draft\n');
  await holder.release();
  p.git('gc', '-q', '--prune=now');
  expect([await areStored(git, [to]), p.git('for-each-ref', 'refs/cli-router')]).toEqual([
    false,
    '',
  ]);
});

test.each([
  ['core.ignoreStat', () => p.git('config', 'core.ignoreStat', 'true')],
  ['GIT_LITERAL_PATHSPECS', () => (p.env.GIT_LITERAL_PATHSPECS = '1')],
  [
    'a hook that refuses refs',
    () => sh('mkdir h; ln -s /bin/false h/reference-transaction; git config core.hooksPath h'),
  ],
])('%s does no harm', async (_, set) => {
  await open();
  set();
  const { git, files, inCheckout } = await open();
  await inCheckout('echo two >> a.txt');
  const change = await inCheckout('echo three >> a.txt');
  expect(await changedPaths(git, change)).toEqual(['a.txt']);
  expect([await files.apply(reversed(change)), p.read('a.txt')]).toEqual([[], 'one\ntwo\n']);
});

test('a repository that git distrusts is named as such', async () => {
  await open();
  const env = { ...p.env, GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
  await expect(find({}, { env })).rejects.toThrow(/another user owns it.*safe\.directory/);
});

test('a patch names a big file, and still applies', async () => {
  const { git, inCheckout } = await open();
  const change = await inCheckout('head -c 17000000 /dev/zero > big; echo two >> a.txt');
  const file = `${p.root}/patch`;
  await writePatch(git, change, { file });
  expect(p.read(file)).toMatch(/^Too big for a patch: "big"\ndiff --git a\/a\.txt/);
  expect(fs.statSync(file).size).toBeLessThan(300);
  p.git('apply', '--reverse', file);
  expect(p.read('a.txt')).toBe('one\n');
});

test('a hunk is never headed by part of a line', async () => {
  p.write('key', `short\n${'k'.repeat(100)}\n1\n2\n3\n4\n`);
  const { git, inCheckout } = await open();
  await writePatch(git, await inCheckout('echo 5 >> key'), { file: `${p.root}/patch` });
  expect(p.read(`${p.root}/patch`)).toMatch(/@@ short$/m);
});

test('many untracked files are counted, with the folder to ignore', async () => {
  p.write('app/main.py', '');
  const { git } = await open();
  sh('mkdir -p app/venv/a app/venv/b; touch app/venv/a/1 app/venv/b/2 app/venv/3 app/note');
  expect(await countUntracked(git, 5)).toBeUndefined();
  expect(await countUntracked(git, 4)).toEqual({
    count: 4,
    largest: { folder: 'app/venv/', count: 3 },
  });
});

test('a call that hangs is reported, and ends on a signal', async () => {
  await open();
  p.write('.gitattributes', 'a.txt filter=stuck\n');
  p.write('a.txt', 'two\n');
  p.git('config', 'filter.stuck.clean', 'sleep 600');
  const stop = new AbortController();
  const { files } = await open({ signal: stop.signal, onSlow: () => stop.abort() });
  await expect(files.snapshot()).rejects.toThrow('git add was interrupted');
});
