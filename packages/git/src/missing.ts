import { changedPaths, without } from './changes.js';
import { headOf } from './commits.js';
import { changedEntries, SUBMODULE } from './entries.js';
import type { Git } from './git.js';
import { mergeChange } from './merge.js';
import type { Change } from './snapshot.js';

/** The files of a change whose part in it a snapshot lacks. Edits made on top of it do not count. */
export async function missingFiles(git: Git, change: Change, now: string): Promise<string[]> {
  const merged = await mergeChange(git, change, now);
  if ('tree' in merged) {
    const entries = await changedEntries(git, { from: now, to: merged.tree });
    // A merge moves no submodule's HEAD, so its entry says nothing of the edits inside.
    return entries.filter(({ after }) => after.mode !== SUBMODULE).map((entry) => entry.path);
  }
  // A clash is a later edit of the same lines, unless the file is just as a commit has it.
  const head = await headOf(git);
  const edited = head && new Set(await changedPaths(git, { from: head, to: now }));
  const replaced = merged.clashes.filter((file) => edited && !edited.has(file));
  const rest = await without(git, change, merged.clashes);
  return rest.to === change.to ? replaced : [...replaced, ...(await missingFiles(git, rest, now))];
}
