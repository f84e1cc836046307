import { fairShare, sum } from '../model/collections.js';
import type { ChangedFile } from '../model/task.js';
import type { ParsedFile } from './patch.js';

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
