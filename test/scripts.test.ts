import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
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

test('the demo holds a cheat, shows evidence, reworks a task, and names its report', async () => {
  const { stdout } = await script('demo.mjs');
  expect(stdout).toMatch(/2 of 4 tasks landed[^]*Held: Mend title case/);
  expect(stdout).toContain('2 tests pass (1 before); 1 new one fails without this change');
  expect(stdout).toMatch(/\(check failed\)[^]*asked a question[^]*\(usage limit\) → codex/);
  expect(stdout).toMatch(/mend-title-case is dropped[^]*continue make-slugs[^]*Merged 2 commits/);
  expect(stdout).toMatch(/Old tests .*starts with a capital|Old tests +test at/);
  expect(stdout).not.toContain('look first');
  expect(readFileSync(/browser: (.*)\n$/.exec(stdout)[1], 'utf8')).toContain('+export const slug');
}, 180_000);

test('a short night of cheats, faults and kills breaches no invariant', async () => {
  const { stdout } = await script('night-test.mjs', '--tasks=5', '--seed=13', '--entries=16');
  expect(stdout).toMatch(/had no breach: 2 tasks landed, 1 held, [1-9]\d* kills/);
}, 600_000);
