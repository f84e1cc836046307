import type { FailureKind, OperationalKind } from '@cli-router/core/internal';
import { isOperational, nextFallback } from './fallback.js';

export interface Fallbacks<Route> {
  readonly fallbacks: readonly (Route & { readonly on: readonly OperationalKind[] })[];
  /** How many of them may start. */
  readonly cap: number | undefined;
}

interface Entry<Route> {
  readonly route: Route;
  readonly isFallback: boolean;
}

/** One step down a stage's routes. */
export interface Turn<Route> extends Entry<Route> {
  /** A `retry` follows an answered probe, and a route that is `postponed` was passed over before. */
  readonly type: 'listed' | 'retry' | 'postponed';
  /** Where the rest of the list begins. */
  readonly from: number;
  /** How many fallbacks started before this route. */
  readonly started: number;
  readonly postponed: readonly Entry<Route>[];
}

export interface TurnEnding {
  readonly kind: FailureKind;
  /** The route did not start, because it is remembered to fail in this way. */
  readonly skipped?: boolean | undefined;
  /** The route's provider has since answered a probe. */
  readonly answered?: boolean | undefined;
  /** Nobody is there to start the work again. */
  readonly unattended?: boolean | undefined;
}

export function firstTurn<Route>(route: Route): Turn<Route> {
  return { type: 'listed', route, isFallback: false, from: 0, started: 0, postponed: [] };
}

/** Whether a route that is remembered to fail in this way can be passed over for another. */
export function canSkip<Route>(
  list: Fallbacks<Route>,
  turn: Turn<Route>,
  kind: FailureKind,
): boolean {
  return turn.type === 'listed' && nextFallback(list, turn, kind) !== undefined;
}

/**
 * The turn that follows a failure. A route that was passed over as down or logged out may have
 * recovered, so it gets its turn after all if no other works.
 */
export function nextTurn<Route>(
  list: Fallbacks<Route>,
  turn: Turn<Route>,
  { kind, skipped = false, answered = false, unattended = false }: TurnEnding,
): Turn<Route> | undefined {
  // An error that no rule knows is most often a cut stream, which a probe cannot see again.
  if (answered && unattended && turn.type !== 'retry') return { ...turn, type: 'retry' };
  if (!isOperational(kind)) return undefined;
  if (answered) return { ...turn, type: 'retry' };

  const { route, isFallback, from } = turn;
  const started = turn.started + (isFallback && !skipped ? 1 : 0);
  const postponed = [
    ...turn.postponed,
    ...(skipped && kind !== 'usage_limit' ? [{ route, isFallback }] : []),
  ];
  const next = nextFallback(list, { from, started }, kind);
  if (next) {
    return {
      type: 'listed',
      route: next.fallback,
      isFallback: true,
      from: next.index + 1,
      started,
      postponed,
    };
  }
  const [first, ...rest] = postponed.filter(
    (entry) => !entry.isFallback || started < (list.cap ?? Infinity),
  );
  return first && { type: 'postponed', ...first, from, started, postponed: rest };
}
