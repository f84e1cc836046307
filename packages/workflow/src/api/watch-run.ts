import path from 'node:path';
import { findRunId, followJob, runRoot } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import { runReader } from '../records/saved-run.js';
import { eventOf, type RunEvent } from '../state/events.js';

/**
 * The events of a run, from any process: all so far, and then each new one until no router has
 * the run or `signal` aborts. `id` may be a unique prefix, or `latest`.
 * @throws {RouterError} if there is no such run, or its journal is damaged.
 */
export async function* watchRun(
  id: string,
  host: Pick<Host, 'config' | 'cwd' | 'env' | 'signal'>,
): AsyncGenerator<RunEvent> {
  const root = runRoot(host.config, host);
  const dir = path.join(root, findRunId(root, id));
  for await (const { entry, state } of followJob(dir, runReader(dir), host.signal)) {
    const event = eventOf(entry, state, dir);
    if (event) yield event;
  }
}
