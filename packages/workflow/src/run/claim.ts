import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { resolvePath, RouterError, type Place } from '@cli-router/core';
import { processIdentity } from '@cli-router/engine';
import { listRunIds, manifestPath, startOfRun, storing, type RunFolder } from '@cli-router/store';

const CLAIM_FILE = /^\.(\d+)-\w*\.lock$/;
const TRIES = 4;

export interface Claim {
  readonly runId: string;
  readonly resources: readonly string[];
}

/**
 * Claims resources among the processes that share `dir`, or returns the claim that stands in the way.
 *
 * Each claimant writes a file of its own and only then looks for others, so of two that race at
 * least one sees the other. No file is ever taken over, so a dead router's is safe to remove.
 */
export async function claim(
  dir: string,
  mine: Claim,
): Promise<{ release: () => void } | { rival: Claim }> {
  const file = path.join(dir, `.${process.pid}-${Math.random().toString(36).slice(2)}.lock`);
  const release = (): void => fs.rmSync(file, { force: true });
  const content = JSON.stringify({ ...mine, identity: processIdentity(process.pid) });
  for (let tries = 1; ; tries++) {
    storing(dir, () => {
      fs.mkdirSync(dir, { recursive: true });
      fs.writeFileSync(file, content);
    });
    sweepClaims(dir);
    const rival = readClaims(dir).find(
      ({ file: other, live, held }) =>
        other !== file && live && held?.resources.some((name) => mine.resources.includes(name)),
    )?.held;
    if (!rival) return { release };
    release();
    if (tries === TRIES) return { rival };
    // Both may have seen each other and stepped back; a random pause lets one of them through.
    await sleep(Math.random() * 60);
  }
}

/** Holding this claim is what makes a run live. */
export async function claimRun({ dir, id }: Pick<RunFolder, 'dir' | 'id'>): Promise<() => void> {
  const result = await claim(dir, { runId: id, resources: ['run'] });
  if ('rival' in result) throw new RouterError('busy', `Run ${id} is still running.`);
  return result.release;
}

/** Removes the claims of routers that are gone. */
export function sweepClaims(dir: string): void {
  for (const { file, live } of readClaims(dir)) {
    if (!live) storing(file, () => fs.rmSync(file, { force: true }));
  }
}

/** A router that was killed before it saved anything leaves a claim that no resume will take up. */
export function sweepUnsavedRuns(root: string): void {
  for (const id of listRunIds(root)) {
    const dir = path.join(root, id);
    if (startOfRun(id) === undefined || fs.existsSync(manifestPath(dir))) return;
    try {
      sweepClaims(dir);
    } catch {
      // In a shared `run_dir` it may be another user's folder, which must not stop this run.
    }
  }
}

/** Where runs claim plan files, whatever their `run_dir`. */
export function planClaimsDir(place: Place): string {
  return resolvePath('~/.cli-router/locks', place);
}

export function isClaimed(dir: string): boolean {
  return readClaims(dir).some(({ live }) => live);
}

function readClaims(dir: string): { file: string; live: boolean; held?: Claim }[] {
  return (fs.existsSync(dir) ? fs.readdirSync(dir) : []).flatMap((name) => {
    const pid = CLAIM_FILE.exec(name)?.[1];
    if (pid === undefined) return [];
    const file = path.join(dir, name);
    const identity = processIdentity(Number(pid));
    try {
      const held = JSON.parse(fs.readFileSync(file, 'utf8')) as Claim & { identity?: string };
      return { file, live: identity !== undefined && identity === held.identity, held };
    } catch {
      // Just released, or still being written by a claimant that has yet to look for ours.
      return { file, live: identity !== undefined };
    }
  });
}
