import { tellTask, type TellOptions } from '@cli-router/backlog/internal';
import { detach, type DetachOptions } from './detach.js';

/**
 * Gives a task the user's words, and returns once a router has them: its live backlog's, or one that
 * is started to run that task alone.
 * @throws {RouterError} if there is no such task, the words are empty, or no router can start.
 */
export async function sendBack(options: TellOptions, detachOptions?: DetachOptions): Promise<void> {
  const { cwd, env, config } = options;
  const { backlog } = await tellTask(options);
  if (backlog.live) return;
  const start = { cwd, env, config, tasks: { backlog: backlog.id }, alone: true };
  await detach({ type: 'backlog', options: start }, detachOptions);
}
