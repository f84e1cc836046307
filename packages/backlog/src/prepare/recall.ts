// A backlog remembers what it was started with, so that its id is enough to start it again.
import path from 'node:path';
import { loadConfig, RouterError, type Config } from '@cli-router/core/internal';
import { Secrets } from '@cli-router/workflow/internal';
import { findBacklog, startedIn, taskFileOf, type Backlog } from '../records/catalog.js';
import type { BacklogOptions, TaskInput } from './options.js';

/**
 * The options of a backlog's last start, under those that are given.
 * @throws {RouterError} if there is no such backlog, or its config or its tasks cannot be had.
 */
export async function recallStart(given: BacklogOptions, id: string): Promise<BacklogOptions> {
  const backlog = findBacklog(given, id);
  if (!backlog) throw new RouterError('usage', `There is no backlog '${id}'.`);
  const { state } = backlog;
  const { source, session } = state;
  const cwd = startedIn(backlog);
  const config = await recallConfig({ ...given, cwd }, backlog, cwd !== given.cwd);
  const only = session?.limits.only?.filter((task) => state.order.includes(task));
  return {
    ...given,
    ...(source.kind !== 'feed' && { tag: source.tag, group: source.group }),
    cwd,
    config,
    tasks: taskInputOf(backlog, new Secrets(config, given.env), given.onWarning),
    only: given.only ?? only,
    allowRed: given.allowRed ?? session?.limits.allow_red,
  };
}

/** A backlog that was started with `--config` goes back to that file, unless another is named now. */
export async function recallConfig(
  { config, cwd, env }: Pick<BacklogOptions, 'config' | 'cwd' | 'env'>,
  { top, state }: Backlog,
  isElsewhere = false,
): Promise<Config> {
  const named = state.session?.config;
  if (!config.discovered || (named === undefined && !isElsewhere)) return config;
  return loadConfig({ cwd, env, path: named && path.resolve(top, named) });
}

/** The config's file as a start records it, if that was named and not found by itself. */
export function namedConfig({ discovered, source }: Config, top: string): string | undefined {
  return !discovered && path.isAbsolute(source) ? path.relative(top, source) : undefined;
}

function taskInputOf(
  backlog: Backlog,
  secrets: Secrets,
  warn: BacklogOptions['onWarning'],
): TaskInput {
  const { source, text } = backlog.state;
  const file = taskFileOf(backlog);
  if (file !== undefined) return { file };
  if (source.kind === 'feed') return { feed: true };
  if (text !== undefined) return { text: secrets.restore(text, (warning) => warn?.(warning)) };
  throw new RouterError(
    'usage',
    `An older release started backlog ${backlog.id}, and did not keep its tasks. Pipe them in again: cli-router backlog -`,
  );
}
