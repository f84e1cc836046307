import { isNode, visit, type Alias, type Node } from 'yaml';
import type { Change } from './change.js';
import { indexIn, Source, valueOf } from './source.js';
import { inline } from './splice.js';

/**
 * Writes out the aliases that a change would alter or orphan, so that it changes one thing only.
 * Every other anchor and alias stays.
 */
export function detachAliases(source: Source, { kind, path }: Change): Source {
  const trail = source.trail(path);
  const parent = trail.at(-1);
  const index = parent ? indexIn(parent, path[trail.length - 1]) : -1;
  const target =
    kind === 'insert' && trail.length === path.length ? undefined : valueOf(parent?.items[index]);
  // A swap keeps both items, but the second can no longer refer back to the first.
  const users = kind === 'swap' ? valueOf(parent?.items[index + 1]) : source.document.contents;

  const affected: [Alias, Node][] = [];
  visit(source.document, {
    Alias(_, alias) {
      const anchored = alias.resolve(source.document);
      if (!anchored) return;
      const holdsChange = trail.some((collection) => collection === anchored);
      if (holdsChange || (contains(target, anchored) && contains(users, alias))) {
        affected.push([alias, anchored]);
      }
    },
  });
  if (affected.length === 0) return source;
  const text = affected.reduceRight((edited, [alias, anchored]) => {
    const [start, end] = alias.range ?? [0, 0];
    const value: unknown = anchored.toJS(source.document, { maxAliasCount: -1 });
    return edited.slice(0, start) + inline(value) + edited.slice(end);
  }, source.text);
  return new Source(text);
}

function contains(outer: unknown, { range }: Node): boolean {
  if (!isNode(outer) || !outer.range || !range) return false;
  return outer.range[0] <= range[0] && range[1] <= outer.range[1];
}
