import { digest } from '@cli-router/core/internal';
import type { Draft } from './draft.js';
import type { TaskHead } from './task.js';

const LONGEST_SLUG = 48;

/** Fit to type, and for the name of a branch or a folder. */
export function slugOf(text: string): string {
  const slug = text
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+|['’]|[\ufe00-\ufe0f]/giu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  if (slug !== '' && slug.length <= LONGEST_SLUG) return slug;
  // With the hash, titles that start alike get ids that do not depend on their order.
  const start = Array.from(slug)
    .slice(0, LONGEST_SLUG - 5)
    .join('')
    .replace(/-[^-]*$/, '');
  return `${start || 'task'}-${digest(slug || text, 4)}`;
}

/** Ticking a box or wrapping a line leaves it as it is. */
export function fingerprintOf({
  title,
  detail,
  sections,
}: Pick<Draft, 'title' | 'detail' | 'sections'>): string {
  const text = [...sections.map(({ heading }) => heading), title, detail].join('\0');
  return digest(text.replace(/\[.\]|\s+/g, ''), 12);
}

/**
 * A unique id for each draft. Those that would share one are numbered, and a task that a backlog
 * knows keeps its number, so that a twin added above it is not taken for work already done.
 */
export function assignIds(
  drafts: readonly Draft[],
  fingerprints: readonly string[],
  known: Iterable<TaskHead>,
): string[] {
  const wanted = drafts.map(({ ownId, title }) => ownId ?? slugOf(title));
  const earlier = new Map<string, string[]>();
  for (const { fingerprint, id } of known)
    earlier.set(fingerprint, [...(earlier.get(fingerprint) ?? []), id]);

  const taken = new Set<string>();
  const take = (id: string | undefined): string | undefined => {
    if (id === undefined || taken.has(id)) return undefined;
    taken.add(id);
    return id;
  };
  const numbers = new Map<string, number>();
  const numbered = (stem: string): string => {
    const number = (numbers.get(stem) ?? 1) + 1;
    numbers.set(stem, number);
    return `${stem}-${number}`;
  };
  return wanted
    .map((stem, at) => {
      const ids = earlier.get(fingerprints[at] ?? '') ?? [];
      return take(
        ids.find((id) => !taken.has(id) && (id === stem || id.replace(/-\d+$/, '') === stem)),
      );
    })
    .map((id, at) => id ?? take(wanted[at]))
    .map((id, at) => {
      let unique = id;
      while (unique === undefined) unique = take(numbered(wanted[at] ?? ''));
      return unique;
    });
}
