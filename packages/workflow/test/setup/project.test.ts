import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { findProjectCommands, loadStarterConfig } from '../../src/internal.js';
import { inspectProject } from '../../src/setup/project.js';

const tested = { 'package.json': { scripts: { test: 'jest' } } };

test.each([
  [{}, undefined, undefined],
  [tested, 'npm test', undefined],
  [{ ...tested, 'package-lock.json': '' }, 'npm test', 'npm ci'],
  [{ ...tested, 'pnpm-lock.yaml': '' }, 'pnpm test', 'pnpm install --frozen-lockfile'],
  [{ ...tested, 'yarn.lock': '# v1' }, 'yarn test', 'yarn install --frozen-lockfile'],
  [{ ...tested, 'yarn.lock': '__metadata:\n' }, 'yarn test', 'yarn install --immutable'],
  [{ ...tested, 'bun.lock': '' }, 'bun run test', 'bun install --frozen-lockfile'],
  [{ 'package.json': '\ufeff{"scripts": {"test": "x"}}' }, 'npm test', undefined],
  [{ 'package.json': { dependencies: { test: '1' } } }, undefined, 'npm install --no-package-lock'],
  [
    { 'package.json': { scripts: { test: 'echo "Error: no test specified"' } } },
    undefined,
    undefined,
  ],
  [{ 'package.json': '{', Makefile: 'test: all' }, 'make test', undefined],
  [{ Makefile: 'test := 1' }, undefined, undefined],
  [{ 'uv.lock': 'name = "pytest"' }, 'uv run pytest', 'uv sync --frozen'],
  [{ 'Cargo.toml': '' }, 'cargo test', undefined],
  [
    { ...tested, 'package-lock.json': '', 'Gemfile.lock': '' },
    'npm test',
    'npm ci && bundle install',
  ],
])('a project of %j is tested with %s and set up with %s', (files, testCommand, setupCommand) => {
  for (const [name, content] of Object.entries(files)) p.write(name, content);
  expect(inspectProject(p.cwd)).toEqual({ testCommand, setupCommand, isRepository: false });
});

test("a workspace's package uses the lockfile above it", () => {
  p.write('pnpm-lock.yaml', '');
  p.write('app/package.json', tested['package.json']);
  p.commitAll();
  expect(inspectProject(p.path('app'))).toMatchObject({
    testCommand: 'pnpm test',
    isRepository: true,
  });
});

test('the starter config in memory is the one that init writes', async () => {
  p.agents('claude', 'codex');
  p.write('package.json', tested['package.json']);
  p.write('package-lock.json', '');
  const config = await loadStarterConfig(p, 'review-loop');
  await p.run(['init', '--template', 'review-loop']);
  expect(config.effective).toEqual((await p.host()).config.effective);
  expect(config.defaults).toMatchObject({ worktreeSetup: 'npm ci', briefing: true });
});

const commandsOf = (files) => {
  for (const [name, content] of Object.entries(files)) p.write(name, content);
  return findProjectCommands(p.cwd).checks.map(({ command }) => command);
};

test.each([
  [
    { test: 'jest', lint: 'eslint .', 'type-check': 'tsc' },
    ['npm test', 'npm run type-check', 'npm run lint'],
  ],
  [{ lint: 'eslint --fix .' }, []],
  [{ lint: 'prettier --write .', 'lint:check': 'prettier -c .' }, ['npm run lint:check']],
  [{ typecheck: 'tsc -w' }, []],
  [{ pretest: 'npm run lint', test: 'tape', lint: 'eslint .' }, ['npm test']],
])('the scripts %j give the checks %j', (scripts, checks) => {
  expect(commandsOf({ 'package.json': { scripts } })).toEqual(checks);
});

test('a make target that rewrites files is no check', () => {
  const Makefile = 'lint:\n\truff check\n\truff check --fix\n\ntypecheck: deps\n\tmypy .\n';
  expect(commandsOf({ Makefile })).toEqual(['make typecheck']);
});

test.each([
  ['CMakeLists.txt', 'include(CTest)', 'ctest'],
  ['meson.build', "test('a', exe)", 'meson test'],
  ['CMakeLists.txt', '# enable_testing()', 'make test'],
])('beside a Makefile, %s with %s is tested by %s', (file, text, runner) => {
  expect(commandsOf({ [file]: text, Makefile: 'test:\n' })).toEqual([
    expect.stringContaining(runner),
  ]);
});
