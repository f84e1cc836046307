import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';

// Each script makes its own sandbox, with a PATH and HOME of its own.
const script = (name, ...args) =>
  promisify(execFile)(process.execPath, [
    fileURLToPath(new URL(`../scripts/${name}`, import.meta.url)),
    ...args,
  ]);

test('a router that is killed at any moment resumes to the same tree', async () => {
  expect((await script('crash-test.mjs', '--moments', '8')).stdout).toContain('8 passed, 0 failed');
}, 300_000);

test('the demo falls back, fixes a failing test and makes a real edit', async () => {
  const { stdout, stderr } = await script('demo.mjs');
  expect(stderr).toMatch(/falling back[^]*check failed[^]*round 2[^]*check passed/);
  expect(stdout).toMatch(/stand-ins[^]*exit_code: 0[^]*\+exports\.slug/);
});
