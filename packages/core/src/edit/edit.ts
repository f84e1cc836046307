import { YAMLException } from 'js-yaml';
import { RouterError } from '../error.js';
import { sortedJson } from '../text/sorted-json.js';
import type { Span } from '../yaml/nodes.js';
import { toYaml } from '../yaml/records.js';
import { changeData, valueAt, type Change } from './change.js';
import { indexIn, Source } from './source.js';
import {
  inline,
  insertEntry,
  removeEntry,
  replaceEntry,
  swapEntries,
  type Style,
} from './splice.js';

const STYLES: readonly Style[] = ['block', 'inline'];

/**
 * Makes changes to a YAML text, in order. What they do not touch stays byte for byte. The text must
 * have been loaded before, which holds it to the limits on size and aliases.
 * @throws {RouterError} if no way to write a change reads back as that change alone.
 */
export function editYaml(text: string, changes: readonly Change[]): string {
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  return mark + changes.reduce(applyChange, new Source(text.slice(mark.length))).text;
}

/** The file's own data, without the configs beneath it. */
export function readYaml(text: string): unknown {
  return new Source(text).data;
}

function applyChange(source: Source, change: Change): Source {
  const { data } = source;
  const wanted = changeData(data, change);
  const goal = sortedJson(wanted);
  if (goal === sortedJson(data)) return source;
  for (const text of candidates(source, change, wanted)) {
    const result = readBack(text);
    if (result && sortedJson(result.data) === goal) return result;
  }
  throw new RouterError(
    'invalid_file',
    `Cannot change ${change.path.join('.')} without changing something else; edit the file by hand.`,
  );
}

function readBack(text: string): Source | undefined {
  try {
    return new Source(text);
  } catch (error) {
    if (error instanceof YAMLException) return undefined;
    throw error;
  }
}

/** Ways to write the change, the least invasive first. What is around it decides which reads back right. */
function* candidates(original: Source, change: Change, wanted: unknown): Generator<string> {
  const { kind, path } = change;
  const source = detachAliases(original, change);
  const trail = source.trail(path);
  const parent = trail.at(-1);
  if (!parent) {
    const end = source.text.length;
    yield source.write(
      { start: end, end },
      (source.lineStart(end) < end ? '\n' : '') + toYaml(wanted),
    );
    return;
  }
  const key = path[trail.length - 1] ?? '';
  const index = indexIn(parent, key);
  const old = parent.entries[index];
  const isExact = trail.length === path.length;
  if (isExact && kind === 'swap') yield swapEntries(source, parent, index);
  else if (isExact && kind === 'remove') {
    if (old) yield removeEntry(source, parent, old);
  } else {
    // Where the path is not written out, as under an alias or a merge, the entry gets its own copy.
    const value = valueAt(wanted, path.slice(0, trail.length));
    for (const style of STYLES) {
      const entry = { key, value, style };
      if (isExact && kind === 'insert') yield insertEntry(source, parent, Number(key), entry);
      else if (old) yield replaceEntry(source, parent, old, entry);
      else if (parent.kind === 'map')
        yield insertEntry(source, parent, parent.entries.length, entry);
    }
  }
  // The last entry of a block, and a key that a merge supplies, go only with the whole collection.
  const outer = path.slice(0, trail.length - 1);
  if (kind === 'remove' && outer.length > 0) {
    yield* candidates(
      original,
      { kind: 'set', path: outer, value: valueAt(wanted, outer) },
      wanted,
    );
  }
}

/**
 * Writes out the aliases that a change would alter or orphan, so that it changes one thing only.
 * Every other anchor and alias stays.
 */
function detachAliases(source: Source, { kind, path }: Change): Source {
  const trail = source.trail(path);
  const parent = trail.at(-1);
  if (!parent) return source;
  const index = indexIn(parent, path[trail.length - 1]);
  const changed =
    kind === 'insert' && trail.length === path.length ? undefined : parent.entries[index];
  // A swap keeps both items, but the second can no longer refer back to the first.
  const users = kind === 'swap' ? parent.entries[index + 1] : source.root;

  const affected = source.aliases.filter(
    (alias) =>
      trail.some((collection) => collection === alias.target) ||
      (contains(changed, alias.target) && contains(users, alias)),
  );
  if (affected.length === 0) return source;
  return new Source(
    affected.reduceRight(
      (text, alias) =>
        text.slice(0, alias.start) + inline(source.valueOf(alias)) + text.slice(alias.end),
      source.text,
    ),
  );
}

function contains(outer: Span | undefined, inner: Span | undefined): boolean {
  return !!outer && !!inner && outer.start <= inner.start && inner.end <= outer.end;
}
