import path from 'node:path';
import { RouterError, type Config, type Place } from '@cli-router/core/internal';
import { findRunId, latestRuns, RunFolder, runRoot, startOfRun } from '@cli-router/store/internal';
import { hasRecords } from '../records/lock.js';
import { readSavedHead } from '../records/saved-run.js';

/**
 * The run that a command means when it names none: the latest that ran a workflow. One that
 * cannot be read counts, so that its refusal is heard and no older one is taken for it.
 */
export function newestRun(root: string, verb: string): string {
  const newest = latestRuns(root).find(({ id, dir }) => {
    const saved = readSavedHead(dir);
    if (saved) return saved.command !== 'tools test' && saved.command !== 'ask';
    return startOfRun(id) !== undefined && hasRecords(dir);
  });
  if (!newest) throw new RouterError('usage', `There is no run to ${verb} in ${root}.`);
  return newest.id;
}

/** The folder of the run with this id or prefix, or else of the newest run. */
export function findRunFolder(
  options: Place & { readonly config: Config; readonly id?: string | undefined },
  verb: string,
): RunFolder {
  const root = runRoot(options.config, options);
  const id = options.id === undefined ? newestRun(root, verb) : findRunId(root, options.id);
  return new RunFolder(path.join(root, id));
}
