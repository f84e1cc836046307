// Reads the patches that git writes, into what a report says of each file.
import { parsePatch as parseHeaders, type StructuredPatch } from 'diff';
import type { ChangedFile } from '../summary/model.js';

const TOO_BIG = /^Too big for a patch: (".*")$/;

export type ParsedFile = ChangedFile & { readonly diff: readonly string[] };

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
export function nameOnly(path: string): ParsedFile {
  return {
    path,
    change: 'edited',
    renamed_from: null,
    insertions: null,
    deletions: null,
    diff: [],
  };
}
