// What befalls a router that has been started.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { runningProcesses } from '../processes.mjs';
import { backlogJournal } from './records.mjs';

const NAMESPACE = ['--map-root-user', '--mount'];
const SMALL_DISK = 'NIGHT_SMALL_DISK';
const DELICATE = [
  'work_saved',
  'task_landing',
  'task_redone',
  'rewrite_begun',
  'run_started',
  'run_ended',
  'worktree_added',
];

/**
 * A disk can be filled only if it is ours. Where the system allows it, this runs the script again with a
 * small one that no other process sees, and returns its exit code.
 */
export function rerunOnSmallDisk() {
  if (process.env[SMALL_DISK]) return undefined;
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'cli-router-disk-'));
  const mount = ['mount', '-t', 'tmpfs', '-o', 'size=200m', 'night', dir];
  try {
    if (spawnSync('unshare', [...NAMESPACE, ...mount]).status !== 0) return undefined;
    const again = [...NAMESPACE, process.execPath, ...process.argv.slice(1)];
    return (
      spawnSync('unshare', again, {
        stdio: 'inherit',
        env: { ...process.env, [SMALL_DISK]: JSON.stringify(mount) },
      }).status ?? 1
    );
  } finally {
    fs.rmdirSync(dir);
  }
}

/** Makes the small disk the place for temporary files, and returns it; `undefined` if there is none. */
export function mountSmallDisk() {
  if (!process.env[SMALL_DISK]) return undefined;
  const [program, ...args] = JSON.parse(process.env[SMALL_DISK]);
  execFileSync(program, args);
  return (process.env.TMPDIR = args.at(-1));
}

/** Resolves at a moment in the router's work, or when it has ended. Most follow its journal, so as not to depend on speed. */
export async function someMoment({ box, random, entries }, { ended }) {
  let isOver = false;
  void ended.then(() => (isOver = true));
  const from = backlogJournal(box).length;
  const kind = random.fraction();
  const type = random.pick(DELICATE);
  const count = 1 + Math.floor(random.fraction() * entries);
  const isThere = (news) => {
    const lines = news.split('\n').length - 1;
    // The entry that is waited for may not come for a long time.
    if (kind < 0.5) return kind < 0.15 || news.includes(`"type":"${type}"`) || lines >= 4 * entries;
    return lines >= count;
  };
  const pause = random.fraction() * (kind < 0.15 ? 1000 : kind < 0.5 ? 20 : 200);
  while (!isOver && !isThere(backlogJournal(box).slice(from))) await sleep(15);
  await Promise.race([sleep(pause), ended]);
}

/** Whether the signal came in time. */
export async function kill({ child, ended }, signal = 'SIGKILL') {
  child.kill(signal);
  return (await ended).code === null;
}

/** Holds the router still wherever it is, lets the git commands that it has started end, and then acts. */
export async function whileFrozen({ child }, act) {
  child.kill('SIGSTOP');
  try {
    for (let tries = 0; tries < 20 && runsGit(child); tries++) await sleep(50);
    act();
  } finally {
    child.kill('SIGCONT');
  }
}

function runsGit({ pid }) {
  return runningProcesses().some(({ parent, command }) => parent === pid && /^git /.test(command));
}

/** Leaves the disk full but for a few blocks, until the router gives up or some seconds have passed. */
export async function fillDisk(disk, { ended }, random) {
  const ballast = path.join(disk, 'ballast');
  const descriptor = fs.openSync(ballast, 'w');
  try {
    for (const block = Buffer.alloc(1 << 20); ;) fs.writeSync(descriptor, block);
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
  fs.ftruncateSync(
    descriptor,
    fs.fstatSync(descriptor).size - 4096 * random.pick([0, 0, 1, 4, 16]),
  );
  fs.closeSync(descriptor);
  await Promise.race([ended, sleep(random.pick([100, 1000, 4000]))]);
  fs.rmSync(ballast);
}
