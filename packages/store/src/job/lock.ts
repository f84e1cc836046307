import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { storing } from '@cli-router/core/internal';
import { processIdentity } from '@cli-router/engine/internal';

const LOCK_FILE = /^\.(\d+)-\w*\.lock$/;
const TRIES = 4;

export interface Lock {
  readonly runId: string;
  readonly resources: readonly string[];
}

export interface HeldLock {
  readonly release: () => void;
  readonly file: string;
  /** Writes the lock again if somebody has deleted it. */
  readonly restore: () => void;
}

/**
 * Locks resources among the processes that share `dir`, or returns the lock that stands in the way.
 *
 * Each process writes a file of its own and only then looks for others, so of two that race at
 * least one sees the other. No file is ever taken over, so a dead router's is safe to remove.
 */
export async function lock(dir: string, mine: Lock): Promise<HeldLock | { rival: Lock }> {
  const file = path.join(dir, `.${process.pid}-${Math.random().toString(36).slice(2)}.lock`);
  const release = (): void => fs.rmSync(file, { force: true });
  const content = JSON.stringify({ ...mine, identity: processIdentity(process.pid) });
  const restore = (): void => {
    if (!fs.existsSync(file)) storing(file, () => fs.writeFileSync(file, content));
  };
  for (let tries = 1; ; tries++) {
    storing(dir, () => {
      fs.mkdirSync(dir, { recursive: true });
      try {
        fs.writeFileSync(file, content);
      } catch (error) {
        // On a full disk the file is made, and would pass for a live lock.
        release();
        throw error;
      }
    });
    sweepLocks(dir);
    const rival = readLocks(dir).find(
      ({ file: other, live, held }) =>
        other !== file && live && held?.resources.some((name) => mine.resources.includes(name)),
    )?.held;
    if (!rival) return { release, file, restore };
    release();
    if (tries === TRIES) return { rival };
    // Both may have seen each other and stepped back; a random pause lets one of them through.
    await sleep(Math.random() * 60);
  }
}

/** Removes the locks of routers that are gone. */
export function sweepLocks(dir: string): void {
  for (const { file, live } of readLocks(dir)) {
    if (!live) storing(file, () => fs.rmSync(file, { force: true }));
  }
}

export function isLocked(dir: string): boolean {
  return readLocks(dir).some(({ live }) => live);
}

function readLocks(dir: string): { file: string; live: boolean; held?: Lock }[] {
  return (fs.existsSync(dir) ? fs.readdirSync(dir) : []).flatMap((name) => {
    const pid = LOCK_FILE.exec(name)?.[1];
    if (pid === undefined) return [];
    const file = path.join(dir, name);
    const identity = processIdentity(Number(pid));
    try {
      const held = JSON.parse(fs.readFileSync(file, 'utf8')) as Lock & { identity?: string };
      return { file, live: identity !== undefined && identity === held.identity, held };
    } catch {
      // Just released, or still being written by a process that has yet to look for ours.
      return { file, live: identity !== undefined };
    }
  });
}
