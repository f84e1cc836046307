// Reads the patches that git writes, into what a report says of each file.
import type { ChangedFile } from '../summary/model.js';

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const QUOTED_HEADER = new RegExp(`^diff --git (?:${QUOTED}|.*) (${QUOTED})$`);
const TOO_BIG = /^Too big for a patch: (".*")$/;
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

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
  if (big === undefined && !first.startsWith('diff --git ')) return undefined;
  const start = lines.findIndex((line) => line.startsWith('@@ '));
  const [head, body] = start === -1 ? [lines, []] : [lines.slice(0, start), lines.slice(start)];
  const field = (name: string): string | undefined =>
    head.find((line) => line.startsWith(name))?.slice(name.length);
  const [from, to] = [field('rename from '), field('rename to ')];
  const opaque = (big ?? field('GIT binary patch') ?? field('Binary files ')) !== undefined;
  const count = (sign: string): number | null =>
    opaque ? null : body.filter((line) => line.startsWith(sign)).length;
  const created = field('new file mode') === undefined ? undefined : 'added';
  const deleted = field('deleted file mode') === undefined ? undefined : 'deleted';
  return {
    path: (big ?? to) === undefined ? headerPath(first) : unquote(big ?? to ?? ''),
    change: created ?? deleted ?? (from === undefined ? 'edited' : 'renamed'),
    renamed_from: from === undefined ? null : unquote(from),
    insertions: count('+'),
    deletions: count('-'),
    diff: body.map((line) => line.replace(/\r$/, '')),
  };
}

/** Unless the file was renamed, the header names it twice, so spaces in it do no harm. */
function headerPath(header: string): string {
  const quoted = QUOTED_HEADER.exec(header)?.[1];
  const names = header.slice('diff --git '.length);
  return (quoted === undefined ? names.slice(Math.ceil(names.length / 2)) : unquote(quoted)).slice(
    2,
  );
}

/** Git quotes a name as C does, with octal escapes for its bytes. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
