import { setTimeout as sleep } from 'node:timers/promises';
import { readJournal, type Dated, type Fact } from './journal.js';
import { isLocked } from './lock.js';

const POLL_MS = 100;

/** Returns a function that gives the entries that a journal has gained since its last call. */
export function journalReader<Body extends Fact>(dir: string): () => Dated<Body>[] {
  let from = 0;
  return () => {
    const { entries, end } = readJournal<Body>(dir, from);
    from = end;
    return entries;
  };
}

/** Yields what `read` gives, again and again, for as long as a router has the job. */
export async function* followJob<Item>(
  dir: string,
  read: () => Iterable<Item>,
  signal?: AbortSignal,
): AsyncGenerator<Item> {
  while (!signal?.aborted) {
    // This is asked first, so that what the router added as it left is still read.
    const isLast = !isLocked(dir);
    yield* read();
    if (isLast) return;
    await pause(signal);
  }
}

/** Resolves once no router has the job, or `signal` aborts. */
export async function awaitJob(dir: string, signal?: AbortSignal): Promise<void> {
  while (isLocked(dir) && !signal?.aborted) await pause(signal);
}

function pause(signal: AbortSignal | undefined): Promise<void> {
  return sleep(POLL_MS, undefined, { signal }).catch(() => undefined);
}
