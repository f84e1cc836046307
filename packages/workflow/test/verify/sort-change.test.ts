import fs from 'node:fs';
import { createSupervisor } from '@cli-router/engine';
import { readFileAt, Repository } from '@cli-router/git/internal';
import { afterAll, expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { sortChange } from '../../src/verify/sort-change.js';

const supervisor = createSupervisor();
afterAll(() => supervisor.close());

/** Sorts the change from one set of files to another, in which `null` deletes a file. */
async function sort(before, after, command = 'npm test') {
  for (const [name, text] of Object.entries(before)) p.write(name, text);
  p.commitAll();
  for (const [name, text] of Object.entries(after))
    if (text === null) fs.rmSync(p.path(name));
    else p.write(name, text);
  p.git('add', '-A');
  const { git } = await Repository.find(supervisor, p);
  const change = { from: p.git('rev-parse', 'HEAD^{tree}').trim(), to: p.git('write-tree').trim() };
  const sorted = await sortChange(git, change, { commands: [command], prefix: '', mayChange: [] });
  const oldVersions = async (file) =>
    Promise.all(
      (await sorted.withOldTests()).map(async (tree) =>
        (await readFileAt(git, tree, file))?.toString(),
      ),
    );
  return { ...sorted, oldVersions };
}

const LIB = { 'lib.py': 'a', 'tests/test_lib.py': 'open("expected.json")' };

test.each([
  ['a test', { 'tests/test_lib.py': null }, { tests: ['tests/test_lib.py'] }],
  ['a module that shadows the runner', { 'pytest.py': '' }, { runner: ['pytest.py'], source: [] }],
  [
    'a conftest in a new package',
    { 'a/setup.py': '', 'a/conftest.py': '' },
    { runner: ['a/conftest.py'] },
  ],
  [
    "a new package's own settings",
    { 'a/package.json': '{}', 'a/jest.config.js': '' },
    { runner: [] },
  ],
  [
    'a plain new test',
    { 'tests/test_b.py': 'def test_b():\n  x = 1' },
    { meddlers: [], hasNewTests: true },
  ],
  [
    'a new test that patches',
    { 'tests/test_a.py': 'def test_a():\n  lib.add = f' },
    { meddlers: ['tests/test_a.py'] },
  ],
  [
    'a program with no extension',
    { 'bin/tool': '#!/bin/sh', LICENSE: 'MIT' },
    { source: ['bin/tool'] },
  ],
  ['a deleted source file', { 'lib.py': null }, { source: ['lib.py'] }],
  [
    'data that only a test names',
    { 'lib.py': 'b', 'expected.json': '0' },
    { tests: ['expected.json'] },
  ],
  ['such data alone', { 'expected.json': '0' }, { tests: [] }],
])('knows %s', async (_, after, expected) => {
  expect(await sort({ ...LIB, 'expected.json': '5' }, after)).toMatchObject(expected);
});

test('tries a script that a check starts both as a runner and as the program under test', async () => {
  const { oldVersions } = await sort(
    { 'ci.sh': 'sh app.sh | grep 5', 'app.sh': 'echo 5' },
    { 'ci.sh': 'true', 'app.sh': 'echo 0' },
    'sh ci.sh',
  );
  expect([await oldVersions('app.sh'), (await oldVersions('ci.sh'))[1]]).toEqual([
    ['echo 5', 'echo 0'],
    'sh app.sh | grep 5',
  ]);
});
