import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { findProgram } from '../../src/internal.js';
import { WATCHDOG_SCRIPT } from '../../src/tree/watchdog.js';
import { setUp, until } from '../harness.js';

const { file, folder } = setUp();
const PATH = '/usr/bin:/bin';
const installed = (name: string) => findProgram(name, { cwd: folder, env: { PATH } });

/** As on Alpine, where busybox is the shell and all that it runs. */
function busyboxOnly() {
  mkdirSync(file('bin'));
  for (const name of ['sh', 'grep', 'sleep'])
    symlinkSync(installed('busybox')!, file(`bin/${name}`));
  return file('bin');
}

test.concurrent.each(['dash', 'bash', 'busybox'].filter(installed))(
  'under %s, the watchdog forces a known group and a marked process to end',
  async (name) => {
    const marker = `MARK_${process.pid}_${name}`;
    const stubborn = (ready: string, env = {}) =>
      spawn('/bin/sh', ['-c', `trap "" TERM; : > ${ready}; exec sleep 30`], {
        cwd: folder,
        env: { PATH, ...env },
        detached: true,
        stdio: 'ignore',
      });
    // macOS shows no environment for its own programs.
    const marked = process.platform === 'linux' ? [stubborn(`${name}2`, { [marker]: 'x' })] : [];
    const known = stubborn(`${name}1`);
    const exits = [known, ...marked].map((child) => once(child, 'exit'));
    await until(() => exits.every((_, n) => existsSync(file(`${name}${n + 1}`))));

    const env = { PATH: name === 'busybox' ? busyboxOnly() : PATH };
    const input = `${marker}=x\n${known.pid}\n`;
    const shell = name === 'busybox' ? 'sh' : name;
    const watchdog = spawn(shell, ['-c', WATCHDOG_SCRIPT], {
      env,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    watchdog.stdin.end(input);
    expect(await Promise.all(exits)).toEqual(exits.map(() => [null, 'SIGKILL']));
  },
);
