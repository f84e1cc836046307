import type { Change } from './change.js';
import type { Span } from './nodes.js';
import { indexIn, Source } from './source.js';
import { inline } from './splice.js';

/**
 * Writes out the aliases that a change would alter or orphan, so that it changes one thing only.
 * Every other anchor and alias stays.
 */
export function detachAliases(source: Source, { kind, path }: Change): Source {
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
