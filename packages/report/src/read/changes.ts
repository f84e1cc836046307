import { diffsOf, isKept } from '@cli-router/workflow/internal';
import { fairShare, groupBy, sum } from '../summary/collections.js';
import type { ChangedFile } from '../summary/model.js';
import type { RunRecord } from './attempts.js';
import { readOrEmpty } from './excerpts.js';
import { nameOnly, parsePatch, type ParsedFile } from './patch.js';

/** Begins with no sign, so it is not taken for a line of the file. */
const THEN = '\\ Then, on top of that:';
const MOST_BYTES = 32_000_000;

/**
 * The files that runs changed one after another, from their own patches. Git's objects would be
 * easier to read, but only the patches have their secrets redacted.
 */
export function changedFiles(
  runs: readonly RunRecord[],
  { leaveOut, diffBytes }: { leaveOut: readonly string[]; diffBytes: number | undefined },
): ChangedFile[] {
  const byPath = groupBy(runs.flatMap(editsOf), ({ path }) => path);
  const files = [...byPath].flatMap(([path, edits]) =>
    leaveOut.includes(path) ? [] : edits.reduce(joined),
  );
  if (diffBytes !== undefined) return cutDiffs(files, diffBytes);
  return files.map((file) => ({ ...file, diff: undefined }));
}

function editsOf(run: RunRecord): ParsedFile[] {
  const patches = diffsOf(run).map((file) => readOrEmpty(file, MOST_BYTES));
  const isWhole =
    patches.length > 0 && patches.every((text) => Buffer.byteLength(text) < MOST_BYTES);
  const named = isWhole
    ? []
    : run.attempts.filter(isKept).flatMap(({ changes }) => changes?.files ?? []);
  // What a check wrote, such as a coverage report, may be in the patch but is not the agents' work.
  const own = run.changes && new Set(run.changes.files);
  return [...patches.flatMap(parsePatch), ...named.map(nameOnly)].filter(
    ({ path }) => own?.has(path) ?? true,
  );
}

/** A rework, and each attempt of a run that has not ended, has its own patch of a file. */
function joined(earlier: ParsedFile, later: ParsedFile): ParsedFile {
  if (later.insertions === null) return earlier;
  return {
    ...earlier,
    change: later.change === 'deleted' ? later.change : earlier.change,
    insertions: sum([earlier.insertions, later.insertions]),
    deletions: sum([earlier.deletions, later.deletions]),
    diff: [...earlier.diff, ...(earlier.diff.length > 0 ? [THEN] : []), ...later.diff],
  };
}

const MOST_LINES = 1500;
const LINE_LENGTH = 400;
/** About what the page adds to each line. */
const BYTES_OF_MARKUP = 36;

/** Cuts diffs to about `bytes` in all. A huge file, such as a lockfile, leaves the others their room. */
export function cutDiffs(files: readonly ParsedFile[], bytes: number): ChangedFile[] {
  const heads = files.map(({ diff }) => diff.slice(0, MOST_LINES).map(shortened));
  const share = fairShare(
    heads.map((lines) => sum(lines.map(sizeOf))),
    bytes,
  );
  return files.map((file, index) => {
    let left = share;
    const diff = heads[index]?.filter((line) => (left -= sizeOf(line)) >= 0) ?? [];
    return { ...file, diff, diff_lines_cut: file.diff.length - diff.length };
  });
}

function shortened(line: string): string {
  return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)} … (line cut)` : line;
}

function sizeOf(line: string): number {
  return Buffer.byteLength(line) + BYTES_OF_MARKUP;
}
