import type { Event } from 'js-yaml';
import { NodeReader, type Entry, type Node } from './nodes.js';
import type { KeyPath } from './tree.js';

/** Maps a key path to its line, or to the line of the nearest ancestor that is in the text. */
export function createLocator(text: string, events: readonly Event[]): (path: KeyPath) => number {
  const root = new NodeReader(text, events).root();
  const breaks = [...text.matchAll(/\r\n?|\n/g)].map(({ index }) => index);
  return (path) => {
    let found = root && { start: root.start, value: root };
    for (const key of path) {
      const entry = entriesOf(found?.value).get(String(key));
      if (!entry) break;
      found = entry;
    }
    return countBelow(breaks, found?.start ?? 0) + 1;
  };
}

/** A mapping may have thousands of keys, each of which is looked up. */
const indexes = new WeakMap<Node, ReadonlyMap<string, Entry>>();

/** A node's entries by key, through an alias, and with those that it merges in. */
function entriesOf(node: Node | undefined): ReadonlyMap<string, Entry> {
  if (node?.kind === 'alias') return entriesOf(node.target);
  if (!node || node.kind === 'scalar') return new Map();
  const known = indexes.get(node);
  if (known) return known;
  const merge = node.entries.find(({ key }) => key === '<<')?.value;
  const sources = merge?.kind === 'list' ? merge.entries.map(({ value }) => value) : [merge];
  const merged = sources.toReversed().flatMap((source) => [...entriesOf(source).values()]);
  const index = new Map([...merged, ...node.entries].map((entry) => [entry.key, entry]));
  indexes.set(node, index);
  return index;
}

function countBelow(sorted: readonly number[], limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
