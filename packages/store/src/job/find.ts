import { RouterError } from '@cli-router/core/internal';

const MOST_SHOWN = 5;

/**
 * The id that is `wanted`, or the only one that begins with it.
 * @throws {RouterError} if several begin with it.
 */
export function matchId(
  ids: readonly string[],
  wanted: string,
  kind: 'Run' | 'Backlog',
): string | undefined {
  const matches = ids.includes(wanted) ? [wanted] : ids.filter((id) => id.startsWith(wanted));
  if (matches.length <= 1) return matches[0];
  const more = matches.length > MOST_SHOWN ? ' and more' : '';
  const shown = matches.slice(0, MOST_SHOWN).join(', ') + more;
  throw new RouterError('usage', `${kind} id '${wanted}' is ambiguous: ${shown}.`);
}
