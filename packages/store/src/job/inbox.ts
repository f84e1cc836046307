// Only the holder of a job's lock writes its journal, so other processes leave it their requests as
// files. A signal would not do: it reaches the whole program that drives the job, and none on Windows.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf, RouterError, storing, type ErrorCode } from '@cli-router/core/internal';
import { replaceFile } from '../replace-file.js';
import { isLocked } from './lock.js';

const STOP_FILE = '.stop';
const REQUEST = '.request';
const REPLY = '.reply';
const SERVE_MS = 200;
const WAIT_MS = 50;

type Reply =
  | { readonly result: unknown }
  | { readonly refusal: { readonly code: ErrorCode; readonly message: string } };

export interface InboxHandlers {
  readonly onStop: () => void;
  /** What this returns or throws goes back to the sender. */
  readonly onRequest?: (request: never) => unknown;
}

/** Serves a job's inbox until the function that it returns is called. The caller holds the lock. */
export function openInbox(dir: string, { onStop, onRequest }: InboxHandlers): () => void {
  const taken = new Set<string>();
  const remove = (name: string): void => fs.rmSync(path.join(dir, name), { force: true });
  // These files were meant for an earlier router. A sender that still waits will ask again.
  for (const name of namesIn(dir, STOP_FILE, REQUEST, REPLY)) remove(name);

  async function answer(name: string): Promise<void> {
    const file = path.join(dir, name);
    const reply = await replyOf(() => onRequest?.(readJson(file) as never));
    replaceFile(file.replace(/\.request$/, REPLY), JSON.stringify(reply), { flush: false });
  }

  const timer = setInterval(() => {
    for (const name of namesIn(dir, STOP_FILE, REQUEST)) {
      if (name === STOP_FILE) onStop();
      else if (!taken.has(name)) {
        taken.add(name);
        // A sender that finds neither file asks again.
        answer(name)
          .finally(() => remove(name))
          .then(() => taken.delete(name))
          .catch(() => undefined);
      }
    }
  }, SERVE_MS).unref();

  return () => {
    clearInterval(timer);
    for (const name of namesIn(dir, STOP_FILE)) remove(name);
  };
}

/**
 * Has the router of a job carry out a request. `undefined` if no router was there to take it.
 * @throws {RouterError} if the router refuses it.
 */
export async function sendRequest(
  dir: string,
  request: object,
): Promise<{ readonly result: unknown } | undefined> {
  if (!isLocked(dir)) return undefined;
  const stem = path.join(dir, `.${Date.now()}-${randomUUID()}`);
  const requestFile = stem + REQUEST;
  const replyFile = stem + REPLY;
  try {
    replaceFile(requestFile, JSON.stringify(request), { flush: false });
    while (fs.existsSync(requestFile) && isLocked(dir)) await sleep(WAIT_MS);
    if (!fs.existsSync(replyFile)) return undefined;
    const reply = readJson(replyFile) as Reply;
    if ('refusal' in reply) throw new RouterError(reply.refusal.code, reply.refusal.message);
    return reply;
  } finally {
    for (const file of [requestFile, replyFile]) fs.rmSync(file, { force: true });
  }
}

/** Ends a job as Ctrl+C would, and resolves once its router has let go of it. */
export async function stopJob(dir: string): Promise<void> {
  const file = path.join(dir, STOP_FILE);
  while (isLocked(dir)) {
    // An empty file fits on a full disk. It is made again for a router that has only just begun.
    storing(file, () => fs.closeSync(fs.openSync(file, 'a')));
    await sleep(WAIT_MS);
  }
  fs.rmSync(file, { force: true });
}

async function replyOf(handle: () => unknown): Promise<Reply> {
  try {
    return { result: (await handle()) ?? null };
  } catch (error) {
    const code = error instanceof RouterError ? error.code : 'storage';
    return { refusal: { code, message: messageOf(error) } };
  }
}

function readJson(file: string): unknown {
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

/** The oldest first. A folder that has been deleted, or cannot be opened just now, has none. */
function namesIn(dir: string, ...suffixes: string[]): string[] {
  try {
    const names = fs.readdirSync(dir).filter((name) => name.startsWith('.'));
    return names.filter((name) => suffixes.some((suffix) => name.endsWith(suffix))).sort();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return [];
  }
}
