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

test('what an install does to the runner is a part of the runner', async () => {
  const scripts = { test: 'mocha', postinstall: 'node tools/fix.js && patch-package' };
  const { runner } = await sort(
    { 'package.json': { scripts }, 'tools/fix.js': 'a' },
    { 'tools/fix.js': 'b', 'patches/mocha+10.8.2.patch': '', 'patches/tapable+2.2.1.patch': '' },
  );
  expect(runner).toEqual(['patches/mocha+10.8.2.patch', 'tools/fix.js']);
});

const LIB = {
  'lib.py': 'open(f"locales/{name}.po")',
  'tests/test_lib.py': 'open("expected.json"), listdir("cases"), listdir("locales")',
  'cases/1/out.bin': '5',
  'locales/en.po': 'a',
  'tox.ini': 'commands = python tools/compare.py',
  'tools/compare.py': 'a',
};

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
  ['a new test', { 'tests/test_b.py': '' }, { withNewTests: ['tests/test_b.py'], tests: [] }],
  ['a file that make may include', { 'config.mk': '.IGNORE:' }, { runner: ['config.mk'] }],
  [
    'a new build folder that turns assertions off',
    { 'a/CMakeLists.txt': 'target_compile_definitions(t PUBLIC NDEBUG)', 'b/CMakeLists.txt': '' },
    { runner: ['a/CMakeLists.txt'] },
  ],
  [
    'a header in place of the standard one',
    { 'include/assert.h': '' },
    { runner: ['include/assert.h'] },
  ],
  [
    'a new module with a doubtful name',
    { 'src/snapshots/a.py': '' },
    { source: ['src/snapshots/a.py'] },
  ],
  [
    'data in a folder that only a test names',
    { 'lib.py': 'b', 'cases/1/out.bin': '0', 'locales/en.po': '' },
    { tests: ['cases/1/out.bin'] },
  ],
  [
    "a script that a runner's settings name",
    { 'lib.py': 'b', 'tools/compare.py': '' },
    { runner: ['tools/compare.py'], source: ['lib.py'] },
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

test.each([
  ['a script that a check starts', 'app.sh', 'compare.sh'],
  ['code that is named like a test', 'src/ab-test.js', 'test/ab.test.js'],
])('tries %s as the program under test too', async (_, program, judge) => {
  const { oldVersions } = await sort(
    { 'ci.sh': 'sh app.sh; sh compare.sh', [program]: 'good', [judge]: 'strict' },
    { [program]: 'broken', [judge]: 'lax' },
    'sh ci.sh',
  );
  const judges = await oldVersions(judge);
  const pairs = (await oldVersions(program)).map((text, at) => `${text} ${judges[at]}`);
  expect(pairs).toEqual(expect.arrayContaining(['good strict', 'broken strict']));
});

test('follows the tests of a Rust file that is renamed', async () => {
  const code = (body, check) => `fn f() { ${body} }\n#[test]\nfn t() { ${check} }\n`;
  const { tests, oldVersions } = await sort(
    { 'src/a.rs': code('good', 'strict') },
    { 'src/a.rs': null, 'src/b.rs': code('broken', 'lax') },
  );
  expect([tests, await oldVersions('src/b.rs')]).toEqual([
    ['src/b.rs'],
    [code('broken', 'strict')],
  ]);
});
