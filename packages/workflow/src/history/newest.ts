import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import { listRunHeads, startOfRun } from '@cli-router/store/internal';
import { hasRecords } from '../records/lock.js';
import { readSavedHead } from '../records/saved-run.js';

/**
 * The run that a command means when it names none: the last to start that ran a workflow. One that
 * cannot be read counts, so that its refusal is heard and no older one is taken for it.
 */
export function newestRun(root: string, verb = 'resume'): string {
  const newest = listRunHeads(root).find(({ id, head }) => {
    const dir = path.join(root, id);
    const saved = readSavedHead(dir, head);
    if (saved) return saved.command !== 'tools test' && saved.command !== 'ask';
    return startOfRun(id) !== undefined && hasRecords(dir);
  });
  if (!newest) throw new RouterError('usage', `There is no run to ${verb} in ${root}.`);
  return newest.id;
}
