import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { clearStaleLock } from '@cli-router/git/internal';
import { expect, test } from '@jest/globals';
import { open, p } from './open.js';

const onLinux = process.platform === 'linux' ? test : test.skip;
const LOCK = '.git/index.lock';

onLinux('a lock is cleared only if it is new, and no git runs in the checkout', async () => {
  const { repository } = await open();
  const since = Date.now();
  const clear = async () => [await clearStaleLock(repository, since), p.exists(LOCK)];
  p.write(LOCK, '');
  fs.utimesSync(p.path(LOCK), 1, 1);
  expect(await clear()).toEqual([false, true]);

  p.write(LOCK, '');
  const git = spawn('git', ['cat-file', '--batch'], { cwd: p.cwd, env: p.env });
  const whileRunning = await clear();
  git.stdin.end();
  await once(git, 'exit');
  expect([whileRunning, await clear()]).toEqual([
    [false, true],
    [true, false],
  ]);
});
