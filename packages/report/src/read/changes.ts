import { diffsOf, isKept, type RunDetails } from '@cli-router/workflow/internal';
import { groupBy, sum } from '../model/collections.js';
import type { ChangedFile } from '../model/task.js';
import { cutDiffs } from './cut-diffs.js';
import { read } from './excerpts.js';
import { parsePatch, type ParsedFile } from './patch.js';

const MOST_BYTES = 32_000_000;

/**
 * The files that a run changed, from its own patches. Git's objects would be easier to read, but
 * only the patches have their secrets redacted.
 */
export function changedFiles(
  run: RunDetails,
  { leaveOut, diffBytes }: { leaveOut: readonly string[]; diffBytes: number | undefined },
): ChangedFile[] {
  const patches = diffsOf(run).map((file) => read(file, MOST_BYTES));
  const isWhole =
    patches.length > 0 && patches.every((text) => Buffer.byteLength(text) < MOST_BYTES);
  const named = isWhole
    ? []
    : run.attempts.filter(isKept).flatMap(({ changes }) => changes?.files ?? []);
  const byPath = groupBy(
    [...patches.flatMap(parsePatch), ...named.map(nameOnly)],
    ({ path }) => path,
  );
  const files = [...byPath].flatMap(([path, edits]) =>
    leaveOut.includes(path) ? [] : edits.reduce(joined),
  );
  if (diffBytes !== undefined) return cutDiffs(files, diffBytes);
  return files.map((file) => ({ ...file, diff: undefined }));
}

function nameOnly(path: string): ParsedFile {
  return {
    path,
    change: 'edited',
    renamed_from: null,
    insertions: null,
    deletions: null,
    diff: [],
  };
}

/** A run that has not ended has a patch for each attempt, and they may touch the same file. */
function joined(earlier: ParsedFile, later: ParsedFile): ParsedFile {
  if (later.insertions === null) return earlier;
  return {
    ...earlier,
    change: later.change === 'deleted' ? later.change : earlier.change,
    insertions: sum([earlier.insertions, later.insertions]),
    deletions: sum([earlier.deletions, later.deletions]),
    diff: [...earlier.diff, ...later.diff],
  };
}
