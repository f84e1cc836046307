import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { p, until } from '../../../../test/support/project.js';
import {
  BRANCH,
  commit,
  landed,
  revision,
  subjects,
} from '../../../backlog/test/support/landed.js';

const TWO = { one: { a: '1' }, two: { 'z.slow': '2' } };
const status = () => p.git('status', '--porcelain');

test('merge says what it brought; a clash is exit 5', async () => {
  await landed(TWO);
  commit('Mine', { 'z.slow': 'mine' });
  const clash = await p.run(['merge']);
  expect([clash.code, clash.stderr]).toEqual([
    5,
    expect.stringMatching(/Task 'two' clashes with main, in:\n +z\.slow\n +Nothing has changed/),
  ]);
  expect(await p.json(['merge'])).toMatchObject({ clash: { files: ['z.slow'] }, merged: [] });
  const { code, stdout } = await p.run(['merge', 'TODO.md', '--only', 'one']);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(
      /^Merged 1 commit of backlog night into main:\n {2}\w+ one\nMarked 1 task done in TODO.md/,
    ),
  ]);
});

test('with nothing to merge it says so', async () => {
  p.commitAll();
  expect(await p.json(['merge'])).toMatchObject({
    exit_code: 2,
    error: expect.stringMatching(/no backlog/),
  });
});

describe('killed while git writes the files', () => {
  /** The first time that git checks out `z.slow`, it stops there until the gate opens. */
  async function halfWay() {
    await landed(TWO);
    commit('Mine', { mine: '' });
    const gate = `${p.root}/gate`;
    p.install(
      'slow',
      `#!/bin/sh\necho $1 > ${p.root}/git\nuntil [ -e ${gate} ]; do sleep 0.02; done\ncat`,
    );
    p.write('.git/info/attributes', '*.slow filter=slow');
    p.git('config', 'filter.slow.smudge', 'slow $PPID');
    const { child, ended } = p.start(['merge']);
    await until(() => p.exists(`${p.root}/git`) && p.read(`${p.root}/git`));
    expect(p.exists('a')).toBe(true);
    child.kill('SIGKILL');
    await ended;
  }

  async function expectWhole() {
    expect((await p.json(['merge'])).marked).toEqual(['one', 'two']);
    expect([subjects(), status()]).toEqual([['Start', 'Mine', 'one', 'two'], ' M TODO.md\n']);
  }

  test('git finishes by itself', async () => {
    await halfWay();
    p.open('gate');
    await until(() => subjects().length === 4);
    expect(status()).toBe('');
    await expectWhole();
  });

  test('if git is killed too, the next merge starts from a clean checkout', async () => {
    await halfWay();
    process.kill(Number(p.read(`${p.root}/git`)), 'SIGTERM');
    p.open('gate');
    await expectWhole();
  });
});

describe('discard', () => {
  test('needs --yes without a terminal, and prints how to have the commits back', async () => {
    const { progress } = await landed(TWO);
    const tip = revision(BRANCH);
    await p.run(['merge', '--only', 'one']);
    expect((await p.json(['discard'])).error).toMatch(/remove 1 branch of backlog night.*--yes/);
    const { stdout } = await p.run(['discard', '--yes']);
    expect(stdout).toContain(`git branch ${BRANCH} ${tip}\n    ${tip.slice(0, 10)} two\n`);
    expect([p.git('branch'), progress()]).toEqual(['* main\n', ['merged', 'pending']]);
    expect((await p.run(['discard'])).stdout).toBe('Nothing of backlog night is left.\n');
  });

  test('leaves a branch that is checked out', async () => {
    await landed(TWO);
    p.git('switch', '-q', BRANCH);
    expect((await p.json(['discard', '-y'])).error).toMatch(/is checked out/);
  });

  test("saves a killed run's unfinished work before it removes the worktree", async () => {
    p.oneStage({ acts: [{ write: { half: 'done' }, until: 'never' }] });
    p.commitAll();
    const { child, ended } = p.start(['run', '--worktree', 'go']);
    await until(() => p.order && fs.existsSync(`${p.calls()[0].cwd}/half`));
    expect((await p.json(['discard', '-y'])).error).toMatch(/still running/);
    child.kill('SIGKILL');
    await ended;
    const { saved } = await p.json(['discard', '-y']);
    expect(p.git('show', `${saved[0].commit}:half`)).toBe('done');
    expect([fs.existsSync(p.calls()[0].cwd), p.git('branch')]).toEqual([false, '* main\n']);
  });
});

test("a run's work is checked again without the untracked files that it was checked with", async () => {
  p.oneStage({ acts: [{ write: { made: '' } }], stage: { checks: ['test -e helper'] } });
  p.commitAll();
  p.write('helper', '');
  expect((await p.json(['run', '--worktree', 'go'])).exit_code).toBe(0);
  expect((await p.json(['merge'])).error).toMatch(/'test -e helper' fails on main/);
});
