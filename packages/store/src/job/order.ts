// Which job is "the latest". The clock can be set back, so jobs are ordered by a counter that keeps
// up with the clock and never goes down. It is the user's, so that it orders runs and backlogs alike.
import fs from 'node:fs';
import path from 'node:path';
import { resolvePath, type Place } from '@cli-router/core/internal';
import { lastActiveByClock } from '../legacy/job-time.js';

const COUNTER_FILE = '~/.cli-router/order';
const ORDER_FILE = '.order';

/** When a job began, and when a router last took it up or let go of it, in milliseconds since 1970. */
interface Order {
  readonly first: number;
  readonly last: number;
}

/** Makes a job the latest. If that cannot be written, the job is ordered by the clock. */
export function markActive(dir: string, place: Place): void {
  const counter = resolvePath(COUNTER_FILE, place);
  const [previous = 0] = readNumbers(counter);
  const last = Math.max(Date.now(), previous + 1);
  try {
    fs.writeFileSync(path.join(dir, ORDER_FILE), `${orderOf(dir)?.first ?? last} ${last}`);
    fs.mkdirSync(path.dirname(counter), { recursive: true });
    fs.writeFileSync(counter, String(last));
  } catch {
    // The journal reports a disk that is full, and a home that is read-only is no reason to stop.
  }
}

export function orderOf(dir: string): Order | undefined {
  const [first, last] = readNumbers(path.join(dir, ORDER_FILE));
  return first === undefined || last === undefined ? undefined : { first, last };
}

/** Sorts jobs so that the one that was at work last comes first. */
export function latestFirst<Job extends { readonly dir: string }>(jobs: readonly Job[]): Job[] {
  return jobs
    .map((job) => ({ job, last: orderOf(job.dir)?.last ?? lastActiveByClock(job.dir) }))
    .sort((a, b) => b.last - a.last)
    .map(({ job }) => job);
}

function readNumbers(file: string): number[] {
  try {
    return (fs.readFileSync(file, 'utf8').match(/\d+/g) ?? []).map(Number);
  } catch {
    return [];
  }
}
