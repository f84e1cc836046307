import { expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';
import { inspectProject, loadStarterConfig } from '../src/internal.js';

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
