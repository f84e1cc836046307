import fs from 'node:fs';
import { changedPaths } from '@cli-router/git/internal';
import { describe, expect, test } from '@jest/globals';
import { open, p, sh } from './open.js';

const head = () => p.git('rev-parse', 'HEAD').trim();
const linked = () => p.git('worktree', 'list').trim().split('\n').length - 1;

async function checkOut() {
  const opened = await open();
  const worktree = opened.repository.worktreeAt(`${p.root}/worktree`);
  const submodules = await worktree.checkOut(head());
  return { ...opened, worktree, submodules, inside: (script) => sh(script, worktree.dir) };
}

test("an agent sees the user's history, and cannot change their refs, stash, config or hooks", async () => {
  await open();
  sh('git branch feature; git tag v1; echo shelved > a.txt; git stash -q');
  const state = () => [p.git('for-each-ref'), p.read('.git/config'), sh('echo .git/hooks/*')];
  const before = state();
  const { inside } = await checkOut();
  expect(inside('git describe --tags feature; git status -s; git stash list')).toBe('v1\n');
  inside(`git checkout -qB feature; git commit -q --allow-empty -m mine; git tag -d v1; git stash clear
    git config user.name Robot; touch "$(git rev-parse --git-path hooks)/post-merge"`);
  expect([state(), linked()]).toEqual([before, 0]);
});

test.each([
  ['its repository', '.', ':'],
  ['a repository inside it', 'inner', 'git init -q; git commit -q --allow-empty -m x'],
])('a program that an agent names in the config of %s never runs', async (_, dir, begin) => {
  const { worktree, attach, inside } = await checkOut();
  const tree = attach(worktree.git);
  inside(`mkdir -p ${dir}; cd ${dir}; ${begin}; echo 1 > f; git add f; git commit -qm f
    echo '* filter=own' > .gitattributes; git config filter.own.clean 'touch ${p.root}/ran; cat'`);
  const from = await tree.snapshot();
  inside(`echo 2 > ${dir}/f`);
  const to = await tree.snapshot();
  await worktree.returnToOwnCommit();
  await worktree.checkOut(head());
  expect([await changedPaths(worktree.git, { from, to }), p.exists('../ran')]).toEqual([
    [dir === '.' ? 'f' : dir],
    false,
  ]);
});

test("moving a worktree's HEAD rewrites no file that another git may be reading", async () => {
  const { worktree } = await checkOut();
  const files = ['HEAD', 'commondir'].map((name) => `${worktree.dir}.router/${name}`);
  for (const file of files) fs.linkSync(file, `${file}.open`);
  await worktree.advance(head());
  expect(files.map((file) => fs.statSync(`${file}.open`).nlink)).toEqual([1, 1]);
});

test('a staging folder that an agent made up moves no file through a link', async () => {
  const { worktree, attach, inside } = await checkOut();
  p.write('private/key', 'mine');
  inside(`mkdir .cli-router-staging-99999999-x; cd .cli-router-staging-*; ln -s ${p.path('private')} new
    echo '[{"file":"key","stamp":"","deleted":false}]' > plan.json`);
  await attach(worktree.git).snapshot();
  expect([p.read('private/key'), inside('echo *')]).toEqual(['mine', 'a.txt\n']);
});

test('one that is used again keeps only its ignored files', async () => {
  p.write('.gitignore', 'deps\n');
  const { worktree, inside } = await checkOut();
  inside(`git checkout -qb theirs; touch deps committed; git add .; git commit -qm x; touch new
    git init -q nested; git update-index --skip-worktree a.txt; echo hidden > a.txt; touch .git/index.lock`);
  await worktree.checkOut(head());
  expect(inside('echo *; cat a.txt; git branch --list theirs; git add -A; git status -s')).toBe(
    'a.txt deps\none\n',
  );
});

test('it has all of a sparse checkout, with the line endings of its commit', async () => {
  p.write('out/b.txt', 'b\n');
  await open();
  const first = head();
  sh(
    `echo '*.txt eol=crlf' > .gitattributes; git add .gitattributes; git commit -qm crlf; git sparse-checkout set in`,
  );
  const { worktree, inside } = await checkOut();
  expect(inside('cat out/b.txt; git status -s')).toBe('b\r\n');
  await worktree.checkOut(first);
  expect(inside('cat out/b.txt')).toBe('b\n');
});

test("submodules are filled from the user's, and one that the user lacks is named", async () => {
  await open();
  sh(`git init -q ../lib; cd ../lib; echo s > s; git add .; git commit -qm s`);
  sh(`for name in lib gone; do git -c protocol.file.allow=always submodule -q add ../lib $name; done
    git commit -qm libs; git submodule -q deinit gone; rm -rf ../lib`);
  const { worktree, submodules, inside } = await checkOut();
  inside('cd lib; echo edit > s; git commit -qam edit; touch new');
  await worktree.checkOut(head());
  expect([submodules, inside('cat lib/s; git status -s')]).toEqual([
    { filled: ['lib'], missing: ['gone'] },
    's\n',
  ]);
});

describe('an agent that moved HEAD', () => {
  async function after(script) {
    await open();
    sh(`git switch -qc other; echo theirs > other.txt; git add .; git commit -qm other
      git switch -qc ahead main; echo two > a.txt; touch newer; git add .; git commit -qm newer
      git switch -q main; git merge -q ahead; git switch -q ahead; touch later; git add .; git commit -qm later; git switch -q main`);
    const { worktree, attach, inside } = await checkOut();
    inside(script);
    const returned = await worktree.returnToOwnCommit();
    const to = await attach(worktree.git).snapshot();
    return [returned?.clashes, await changedPaths(worktree.git, { from: head(), to })];
  }

  test.each([
    [
      'to another branch has not made that difference',
      'git checkout -q other; touch own',
      [[], ['own']],
    ],
    [
      'and committed there has made only its commit',
      'git checkout -q other; touch own; git add own; git commit -qm own',
      [[], ['own']],
    ],
    [
      'by its own commits keeps them',
      'git checkout -qb own; touch own; git add own; git commit -qm own',
      [undefined, ['own']],
    ],
    ['by a merge keeps what that brought', 'git merge -q ahead', [undefined, ['later']]],
    [
      'by a soft reset keeps its edits',
      'echo three > a.txt; git reset -q --soft HEAD^',
      [[], ['a.txt']],
    ],
    [
      'is told where its edits clash with the difference',
      'git checkout -q other; echo own >> other.txt',
      [['other.txt'], []],
    ],
    [
      'back to an older commit does not take back the newer ones',
      'git checkout -q HEAD^; echo own > a.txt',
      [['a.txt'], []],
    ],
  ])('%s', async (_, script, expected) => {
    expect(await after(script)).toEqual(expected);
  });
});

describe.each([
  ['write-protected', 'mkdir sub; touch sub/file; chmod -R a-w .'],
  ['without its repository', 'rm -rf .git'],
  ['another repository', 'rm -rf .git; git init -q'],
  ['locked by a killed git', 'touch .git/index.lock'],
])('one that is %s', (_, damage) => {
  test('is reopened with its work', async () => {
    const { worktree, inside } = await checkOut();
    inside(`echo work > a.txt; ${damage}`);
    await worktree.reopen();
    expect(inside('git add a.txt; git diff --cached --name-only')).toBe('a.txt\n');
  });

  test('is removed', async () => {
    const { repository, worktree, inside } = await checkOut();
    inside(damage);
    await repository.removeWorktree(worktree.dir);
    expect(fs.readdirSync(p.root).filter((name) => name.startsWith('worktree'))).toEqual([]);
  });
});

test("no link that an agent leaves in its repository leads the router to the user's files", async () => {
  const { worktree, inside } = await checkOut();
  inside(
    `for name in HEAD index objects/info/alternates; do ln -sf '${p.path('a.txt')}' .git/$name; done`,
  );
  await worktree.advance(head());
  expect([p.read('a.txt'), inside('git status -s')]).toEqual(['one\n', '']);
});

describe('one that an earlier release linked', () => {
  const dir = () => `${p.root}/linked`;

  test('is taken up with its work, and what a sparse checkout left out is not taken for deleted', async () => {
    p.write('out/b.txt', 'b');
    const { repository, attach } = await open();
    sh(
      'git sparse-checkout set in; git worktree add -q --detach ../linked; echo work > ../linked/a.txt',
    );
    const files = repository.worktreeAt(dir());
    await files.reopen();
    const { git } = files;
    expect(await changedPaths(git, { from: head(), to: await attach(git).snapshot() })).toEqual([
      'a.txt',
    ]);
    sh('git branch own', dir());
    expect(p.git('branch', '--list', 'own')).toBe('');
  });

  test.each([':', 'git worktree lock .', 'rm .git', 'rm -r "$PWD"'])(
    "is removed from git's list after %s, and the user's own that is away is not",
    async (damage) => {
      const { repository } = await open();
      sh(
        'for name in linked away; do git worktree add -q --detach ../$name; done; mv ../away ../unplugged',
      );
      sh(damage, dir());
      await repository.removeWorktree(dir());
      expect([p.exists(dir()), linked(), p.git('worktree', 'list')]).toEqual([
        false,
        1,
        expect.stringContaining('/away'),
      ]);
    },
  );
});
