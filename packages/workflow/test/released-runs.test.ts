// The fixtures are whole projects in which the release before the journal ran; see scripts/released-runs.mjs.
import { listRuns, undoRun } from '@cli-router/workflow';
import { expect, test } from '@jest/globals';
import { unpack } from '../../../scripts/fixtures.mjs';
import { worktrees } from './fan-out.js';
import { p, resume } from './run.js';

function open(name) {
  unpack(p, new URL(`released-runs/${name}.json`, import.meta.url));
  p.install('agent', '#!/bin/sh\necho "$1" >> "$HOME/calls"; echo more >> "$1.txt"; echo done\n');
}

test.each([
  ['failed-in-checkout', 'failed', 0, 'work\nmore\n'],
  ['failed-in-worktree', 'failed', 0, 'work\nmore\n'],
  ['paused-on-branch', 'paused', 0, 'more\n'],
  ['killed-in-checkout', 'interrupted', 0, 'work\nmore\n'],
  ['killed-in-worktree', 'interrupted', 1, 'work\nmore\n'],
  ['killed-on-branch', 'interrupted', 1, 'work\nmore\n'],
])('%s is listed, and resumes with all its work', async (name, status, left, text) => {
  open(name);
  const { config, ...place } = await p.host();
  expect([listRuns(config, place)[0].status, worktrees()]).toEqual([status, left]);
  const { error, branch } = await resume({ approve: true });
  const read = (file) => (branch ? p.git('show', `${branch}:${file}`) : p.read(file));
  expect([error, read('a.txt'), read('b.txt'), read('mine.txt')]).toEqual([
    null,
    'work\n',
    text,
    'uncommitted\n',
  ]);
  expect([p.read('../home/calls'), worktrees()]).toEqual(['b\n', 0]);
});

test('one that stopped in good order can be undone', async () => {
  open('failed-in-checkout');
  expect((await undoRun(await p.host())).files).toEqual(['a.txt', 'b.txt']);
  expect(p.git('status', '--porcelain')).toBe('?? mine.txt\n');
});
