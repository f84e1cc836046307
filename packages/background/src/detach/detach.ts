import { spawn, type ChildProcess } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { findTask, tellTask, type TellOptions, type Work } from '@cli-router/backlog/internal';
import { RouterError, type Place } from '@cli-router/core/internal';
import type { Order, Reply, Start } from './messages.js';

export interface DetachOptions {
  /** Hears what the router has to say before it accepts. Later warnings are in its records. */
  readonly onWarning?: ((message: string) => void) | undefined;
  /** An absolute path, to which the events of its runs are appended as JSON lines. */
  readonly eventsFile?: string | undefined;
  /** The script to start in place of this package's own, for a program that bundles it. */
  readonly routerFile?: string | undefined;
}

export type Detached = Work & { readonly pid: number };

/**
 * Starts a run or a backlog in a router of its own, which outlives this process and its terminal.
 * It resolves once the request is accepted and on record.
 * @throws {RouterError} whatever the same request would have thrown in this process.
 */
export function detach(start: Start, options: DetachOptions = {}): Promise<Detached> {
  const { onWarning, eventsFile } = options;
  const file =
    options.routerFile ?? fileURLToPath(new URL('cli-router-detached.cjs', import.meta.url));
  const child = spawnRouter(file, start.options);
  return new Promise((resolve, reject) => {
    const fail = (reason: string): void =>
      reject(new RouterError('storage', `Cannot start a router in the background: ${reason}`));
    child.on('error', (error) => fail(error.message));
    child.on('disconnect', () => fail(`${file} ended without a word`));
    child.on('message', (reply: Reply) => {
      if (reply.type === 'warning') onWarning?.(reply.message);
      else if (reply.type === 'accepted') resolve({ ...reply.work, pid: reply.pid });
      else if (reply.code === undefined) reject(new Error(reply.message));
      else reject(new RouterError(reply.code, reply.message, { source: reply.source }));
    });
    // `process.env` is no plain object, and cannot be sent as it is.
    const sent = { ...start, options: { ...start.options, env: { ...start.options.env } } };
    child.send({ start: sent as Start, eventsFile } satisfies Order);
    // Only the channel keeps us waiting. Node would let go of it after a message that took a while.
    child.unref();
    child.channel?.ref();
  });
}

function spawnRouter(file: string, { cwd, env }: Place): ChildProcess {
  // The shell leaves at once, so the router is not our descendant: some agents end all of theirs.
  const [program, args] =
    process.platform === 'win32'
      ? [process.execPath, [file]]
      : ['/bin/sh', ['-c', '"$@" &', 'sh', process.execPath, file]];
  return spawn(program, args, {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
  });
}

/**
 * Gives a task the user's words, and returns once a router has them: its live backlog's, or one that
 * is started to run that task alone.
 * @throws {RouterError} if there is no such task, the words are empty, or no router can start.
 */
export async function sendBack(options: TellOptions, detachOptions?: DetachOptions): Promise<void> {
  const { cwd, env, config, task, text } = options;
  const { id, live } = findTask(options).backlog;
  if (live && (await tellTask(options)).backlog.live) return;
  // Before it takes the words, `tellTask` prepares a whole start, for which a screen should not freeze.
  const remark = live ? undefined : { backlog: id, task, text };
  const start = { cwd, env, config, tasks: { backlog: id }, alone: true };
  await detach({ type: 'backlog', options: start, remark }, detachOptions);
}
