// Only the holder of the lock writes the journal, so other processes leave it their requests as files.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, RouterError } from '@cli-router/core/internal';
import { replaceFile } from '@cli-router/store/internal';
import { isLocked } from '@cli-router/workflow/internal';
import type { BacklogFact, TaskRequest } from '../state/fold.js';
import { checkRequest } from '../state/requests.js';
import { readBacklog, type BacklogFolder } from './catalog.js';
import { lockBacklog } from './open-backlog.js';

export type BacklogRequest =
  TaskRequest | Extract<BacklogFact, { type: 'stop_requested' | 'tasks_merged' }>;

const REQUEST_FILE = /^request-.*\.json$/;
const POLL_MS = 50;

/**
 * Answers, retries or cancels a task, be the backlog live or not. It returns once that is recorded.
 * @throws {RouterError} if the task is in no state for it.
 */
export function requestOfTask(folder: BacklogFolder, request: TaskRequest): Promise<void> {
  return submitRequest(folder, request);
}

/** Has the backlog's router record a request, or records it if there is none. */
export async function submitRequest(folder: BacklogFolder, request: BacklogRequest): Promise<void> {
  for (;;) {
    if ('task' in request) checkRequest(readBacklog(folder).state, request);
    if (await handOver(folder, request)) return;
    const backlog = await lockBacklog(folder).catch((error: unknown) => {
      if (codeOf(error) !== 'busy') throw error;
    });
    if (!backlog) continue;
    try {
      if ('task' in request) checkRequest(backlog.state, request);
      backlog.record(request);
      return;
    } finally {
      backlog.close();
    }
  }
}

/** Stops a live backlog, and returns once its router has let go of it, with its agents ended. */
export async function stopBacklog(
  folder: BacklogFolder,
  {
    afterTask = false,
    wait = true,
  }: { readonly afterTask?: boolean | undefined; readonly wait?: boolean | undefined } = {},
): Promise<void> {
  await handOver(folder, { type: 'stop_requested', after_task: afterTask });
  while (wait && isLocked(folder.dir)) await sleep(POLL_MS);
}

/** Gives `take` each waiting request, the oldest first. One that it refuses is dropped. */
export function takeRequests(dir: string, take: (request: BacklogRequest) => void): void {
  for (const name of requestFiles(dir)) {
    const file = path.join(dir, name);
    try {
      take(JSON.parse(fs.readFileSync(file, 'utf8')) as BacklogRequest);
    } catch (error) {
      if (error instanceof RouterError && error.code === 'storage') throw error;
    }
    fs.rmSync(file, { force: true });
  }
}

function requestFiles(dir: string): string[] {
  const names = fs.existsSync(dir) ? fs.readdirSync(dir) : [];
  return names.filter((name) => REQUEST_FILE.test(name)).sort();
}

/** `false` if no router was there to take it. */
async function handOver({ dir }: BacklogFolder, request: BacklogRequest): Promise<boolean> {
  if (!isLocked(dir)) return false;
  const file = path.join(dir, `request-${Date.now()}-${randomUUID()}.json`);
  replaceFile(file, JSON.stringify(request), { flush: false });
  while (fs.existsSync(file) && isLocked(dir)) await sleep(POLL_MS);
  const isTaken = !fs.existsSync(file);
  fs.rmSync(file, { force: true });
  return isTaken;
}
