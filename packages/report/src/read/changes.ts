import { diffsOf, isKept } from '@cli-router/workflow/internal';
import { parsePatch as parseHeaders, type StructuredPatch } from 'diff';
import { fairShare, groupBy, sum } from '../summary/collections.js';
import type { ChangedFile } from '../summary/model.js';
import type { RunRecord } from './attempts.js';
import { readOrEmpty } from './excerpts.js';

/** This line begins with no sign, so it is not taken for a line of the file. */
const THEN = '\\ Then, on top of that:';
const MOST_BYTES = 32_000_000;

export interface ChangeOptions {
  /** The run whose work the task stands for. */
  readonly last: RunRecord | undefined;
  /** The run whose change `last` began with. */
  readonly builtOn?: RunRecord | undefined;
  readonly leaveOut: readonly string[];
}

/**
 * What a task's last run changed, which for a rework is the task's whole change. Git's objects would
 * be easier to read, but only the saved patches have their secrets redacted.
 */
export function changedFiles(
  runs: readonly RunRecord[],
  { last, builtOn, leaveOut }: ChangeOptions,
  diffBytes: number | undefined,
): ChangedFile[] {
  if (!last) return [];
  // A rework saves the whole change only as it ends, and until then has only its own edits.
  const shown =
    builtOn && (last.finished_at === null || last.diff === null) ? [builtOn, last] : [last];
  // What a check wrote, such as a coverage report, may be in the patch but is not the agents' work.
  const own = last.changes && new Set(runs.flatMap(({ changes }) => changes?.files ?? []));
  const files = [...groupBy(shown.flatMap(editsOf), ({ path }) => path)]
    .filter(([path]) => !leaveOut.includes(path) && (own?.has(path) ?? true))
    .map(([, edits]) => edits.reduce(joined));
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
  return [...patches.flatMap(parsePatch), ...named.map(nameOnly)];
}

/** Until a run has ended, each of its attempts has its own patch of a file. */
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

const TOO_BIG = /^Too big for a patch: (".*")$/;

type ParsedFile = ChangedFile & { readonly diff: readonly string[] };

export function parsePatch(patch: string): ParsedFile[] {
  // Every line of a hunk starts with a sign or a space, so none of them can pass for a header.
  return patch
    .split(/(?:^|\n)(?=diff --git |Too big for a patch: ")/)
    .flatMap((part) => parseFile(part.replace(/\n$/, '').split('\n')) ?? []);
}

function parseFile(lines: readonly string[]): ParsedFile | undefined {
  const [first = ''] = lines;
  const big = TOO_BIG.exec(first)?.[1];
  if (big !== undefined) return nameOnly(JSON.parse(big) as string);
  if (!first.startsWith('diff --git ')) return undefined;
  // The library is not given the hunks, since it refuses one that a size limit has cut short.
  const end = lines.findIndex((line) => /^(?:--- |GIT binary patch|Binary files )/.test(line));
  const headers: Partial<StructuredPatch> =
    parseHeaders(lines.slice(0, end === -1 ? undefined : end).join('\n'))[0] ?? {};
  const { oldFileName = '', newFileName = '', isCreate, isDelete, isRename } = headers;
  const isBinary = lines[end]?.startsWith('--- ') === false;
  const hunks = end === -1 || isBinary ? [] : lines.slice(end + 2);
  const count = (sign: string): number | null =>
    isBinary ? null : hunks.filter((line) => line.startsWith(sign)).length;
  return {
    path: newFileName.slice('b/'.length),
    change: isCreate ? 'added' : isDelete ? 'deleted' : isRename ? 'renamed' : 'edited',
    renamed_from: isRename ? oldFileName.slice('a/'.length) : null,
    insertions: count('+'),
    deletions: count('-'),
    diff: hunks.map((line) => line.replace(/\r$/, '')),
  };
}

/** A file whose diff was not kept. */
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
