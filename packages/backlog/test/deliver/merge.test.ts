import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { mergeWork, runBranchStates } from '../../src/internal.js';
import { BRANCH, commit, landed, revision, subjects } from '../support/landed.js';

const TWO = { one: { 'a.txt': 'one\n' }, two: { 'dir/b.txt': 'two\n' } };
const merge = async (options = {}) => mergeWork({ ...(await p.host()), ...options });
const status = () => p.git('status', '--porcelain', '--ignored', '--', ':!.cli-router');
const everything = () => [revision(), status(), p.git('diff'), p.git('diff', '--cached')];

test('it fast-forwards, ticks the file, and leaves other work as it is', async () => {
  p.write('staged', '1');
  p.write('edited', '1');
  const { progress } = await landed(TWO);
  p.git('config', 'merge.autoStash', 'true');
  p.git('config', 'branch.main.mergeOptions', '--no-ff --squash');
  p.write('staged', '2');
  p.git('add', 'staged');
  for (const file of ['staged', 'edited', 'new']) p.write(file, '3');

  const result = await merge();
  expect(result).toMatchObject({ into: 'main', merged: ['one', 'two'], is_new_combination: false });
  expect([revision(), progress()]).toEqual([revision(BRANCH), ['merged', 'merged']]);
  expect(status()).toBe(' M TODO.md\n M edited\nMM staged\n?? new\n');
  expect([p.git('show', ':staged'), p.read('TODO.md')]).toEqual(['2', '- [x] one\n- [x] two\n']);
  expect(await merge()).toMatchObject({ commits: [], merged: [] });
});

test('on a branch that has moved, each task is still one commit', async () => {
  await landed(TWO);
  commit('Mine', { mine: '' });
  const result = await merge();
  expect(subjects()).toEqual(['Start', 'Mine', 'one', 'two']);
  expect([result.commits[1].commit, result.is_new_combination]).toEqual([revision(), true]);
  expect(p.git('fsck', '--strict', '--no-dangling')).toBe('');
});

test('tasks can be picked in any order, and none comes twice', async () => {
  p.write('TODO.md', '- [ ] one\n- [ ] two\n  - depends_on: one\n');
  await landed(TWO);
  const { warnings } = await merge({ only: ['two'] });
  expect(warnings).toEqual(["Task 'two' depends on 'one', which is left out."]);
  expect([p.exists('a.txt'), p.read('TODO.md')]).toEqual([
    false,
    expect.stringMatching(/ \] one\n.*x\] two/),
  ]);
  await merge();
  await merge({ only: ['one', 'two'] });
  expect(subjects()).toEqual(['Start', 'two', 'one']);
  await expect(merge({ only: ['twu'] })).rejects.toThrow(/no task 'twu'/);
});

describe('a clash names the files and changes nothing', () => {
  const stage = (file) => (p.write(file, 'mine'), p.git('add', file));
  const hide = (flag) => (p.git('update-index', flag, 'old'), p.write('old', 'mine'));
  test.each([
    ['a commit', 'dir/b.txt', () => commit('Mine', { 'dir/b.txt': 'mine' })],
    ['an edit', 'old', () => p.write('old', 'mine')],
    ['a staged edit', 'old', () => stage('old')],
    ['a hidden edit', 'old', () => hide('--assume-unchanged')],
    ['an untracked file', 'dir/b.txt', () => p.write('dir/b.txt', 'mine')],
    [
      'an ignored file',
      'a.txt',
      () => (p.write('.git/info/exclude', 'a.txt'), p.write('a.txt', 'mine')),
    ],
    ['a file in place of a folder', 'dir', () => p.write('dir', 'mine')],
    ['a folder in place of a file', 'a.txt/x', () => p.write('a.txt/x', 'mine')],
  ])('with %s', async (_, file, prepare) => {
    p.write('old', 'old');
    const { progress } = await landed({ ...TWO, three: { old: 'new' } });
    prepare();
    const before = everything();
    expect((await merge()).clash.files).toEqual([file]);
    expect([everything(), p.read(file), progress()[0]]).toEqual([before, 'mine', 'landed']);
  });
});

test('a file may become a folder, and a folder a file', async () => {
  p.write('x', '');
  p.write('y/z', '');
  await landed({ one: { x: null, 'y/z': null, 'x/in': '1', y: '2' } });
  await merge();
  expect([p.read('x/in'), p.read('y')]).toEqual(['1', '2']);
});

test('a checkout that fails half way is taken back', async () => {
  p.write('changed', 'old');
  p.write('gone', 'old');
  await landed({ one: { 'added/a': '', changed: 'new', gone: null, 'z.big': '' } });
  p.write('.git/info/attributes', '*.big filter=big');
  p.git('config', 'filter.big.smudge', 'sh -c "exit 1"');
  p.git('config', 'filter.big.required', 'true');
  const before = everything();
  await expect(merge()).rejects.toThrow(/git merge failed/);
  expect([everything(), p.exists('added')]).toEqual([before, false]);
});

test('work that came by a squash is only marked done', async () => {
  await landed({ one: { a: '1' }, two: { a: '2' } });
  commit('Squashed', { a: '2' });
  p.git('branch', '-D', BRANCH);
  expect(await merge()).toMatchObject({ commits: [], marked: ['one', 'two'] });
});

test('what the user mended on the branch comes too', async () => {
  await landed(TWO);
  p.git('switch', '-q', BRANCH);
  p.write('dir/b.txt', 'amended');
  p.git('commit', '-qa', '--amend', '--no-edit');
  commit('Fix', { fix: '' });
  p.git('switch', '-q', 'main');
  expect((await merge()).marked).toEqual(['one', 'two']);
  expect([subjects(), p.read('dir/b.txt')]).toEqual([['Start', 'one', 'two', 'Fix'], 'amended']);
});

test.each([
  [/detached/, () => p.git('switch', '-q', '--detach')],
  [/You are on/, () => p.git('switch', '-q', BRANCH)],
  [/merge is under way/, () => p.git('merge', '--no-ff', '--no-commit', BRANCH)],
  [/revert is under way/, () => p.git('revert', '--no-commit', commit('Mine', { mine: '' }))],
  [/index\.lock/, () => p.write('.git/index.lock', '')],
])('it refuses with %s', async (message, prepare) => {
  const { progress } = await landed(TWO);
  prepare();
  await expect(merge()).rejects.toThrow(message);
  expect(progress()).toEqual(['landed', 'landed']);
});

test('a task file that can no longer be read is left alone, and does not undo the merge', async () => {
  const { progress } = await landed(TWO);
  const bytes = Buffer.from(`\ufeff${p.read('TODO.md')}`, 'utf16le');
  p.write('TODO.md', bytes);
  expect((await merge()).warnings).toEqual([expect.stringMatching(/^No task was marked.*UTF-8/)]);
  expect([progress(), fs.readFileSync(p.path('TODO.md'))]).toEqual([['merged', 'merged'], bytes]);
});

describe('marking changes no other byte', () => {
  const list = '# Café\r\n\r\n* [ ] T1 Go\r\n\t* [ ] sub\n* [ ] T2 Stay';
  const ticked = list.replace('[ ] T1', '[x] T1').replace('[ ] sub', '[x] sub');
  const sections = '### Task 1: Go\n- [ ] a\n- [ ] b\n### Task 2: Stay\n- [ ] c\n';
  const ralph =
    '{ "userStories": [\r\n\t{"id":"US-1","title":"Go","passes" :false,"n":1.0},\r\n{"id":"US-2","title":"Stay","passes":false}]}';
  const master =
    '{"master":{"tasks":[{"id":1,"title":"Go","status":"pending","subtasks":[{"id":1,"title":"s","status":"pending"}]},{"id":2,"title":"Stay","status":"in-progress"}]}}';
  test.each([
    ['a list with a BOM', 'T1', `\ufeff${list}`, `\ufeff${ticked}`],
    ['sections', '1', sections, sections.replace(/\[ \] ([ab])/g, '[x] $1')],
    ['Ralph', 'US-1', ralph, ralph.replace(':false', ':true')],
    ['Taskmaster', '1', master, master.replaceAll('pending', 'done')],
  ])('in %s', async (_, id, before, after) => {
    p.write('tasks', before);
    await landed({ [id]: { a: '' } }, 'tasks');
    await merge();
    expect(fs.readFileSync(p.path('tasks'))).toEqual(Buffer.from(after));
  });
});

describe('a --worktree run', () => {
  async function run(act) {
    p.oneStage({ acts: [act], defaults: { worktree_setup: 'touch made' } });
    p.commitAll();
    p.write('draft', 'mine');
    return (await p.json(['run', '--worktree', 'go'])).run_id;
  }

  test('brings its own commits, without the uncommitted work and the setup under them', async () => {
    const id = await run({ write: { result: '1' } });
    const waiting = async () => (await runBranchStates(await p.host(), [id])).get(id);
    expect(await waiting()).toBe('unmerged');
    expect(await merge()).toMatchObject({ kind: 'run', id, commits: [{ task: null }] });
    expect([p.git('ls-files'), status()]).toEqual(['cli-router.yaml\nresult\n', '?? draft\n']);
    commit('Later', { result: '2' });
    expect([await waiting(), (await merge()).commits]).toEqual(['settled', []]);
  });

  test('comes with its follow-up', async () => {
    await run({ sh: 'echo more >> result' });
    await p.json(['continue', 'again']);
    expect([(await merge()).commits.length, p.read('result')]).toEqual([2, 'more\nmore\n']);
  });

  test("does not bring a follow-up's failed work under its own name", async () => {
    const id = await run({ sh: '[ -e result ] && failed=1; echo more >> result; exit $failed' });
    const followUp = (await p.json(['continue', 'again'])).run_id;
    await expect(merge({ id })).rejects.toThrow(`Run ${followUp}, the last on its branch, did not`);
    expect((await runBranchStates(await p.host(), [id])).get(id)).toBe('settled');
    expect((await merge({ id: followUp })).commits).toHaveLength(2);
  });

  test('that failed is merged only by name', async () => {
    const id = await run({ write: { result: '1' }, exit: 1 });
    await expect(merge()).rejects.toThrow(/did not succeed/);
    expect([(await merge({ id })).warnings.length, p.read('result')]).toEqual([1, '1']);
  });
});
