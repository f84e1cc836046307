import type { QuotaWindow } from '@cli-router/core';

const DAY_MINUTES = 24 * 60;

/** A shorter window is whole again by the morning, so by default none of it is kept. */
const DEFAULT_RESERVE = 0.1;

/**
 * Of the windows that have reached their reserve, the one that resets last. `reserve` is the
 * fraction of each to leave alone; `undefined` for the default.
 */
export function windowAtReserve(
  windows: readonly QuotaWindow[],
  reserve: number | undefined,
): (QuotaWindow & { readonly reserve: number }) | undefined {
  return (
    windows
      .map((window) => ({
        ...window,
        reserve: reserve ?? (window.minutes > DAY_MINUTES ? DEFAULT_RESERVE : 0),
      }))
      // The margin lets 70% reach a reserve of 30%, whatever floating point makes of the sum.
      .filter((window) => window.reserve > 0 && window.used + window.reserve >= 1 - 1e-9)
      .sort((a, b) => Date.parse(a.resets_at) - Date.parse(b.resets_at))
      .at(-1)
  );
}

/**
 * The window whose unused part an account loses at its reset: the longest, since the shorter ones
 * only pace its use. `undefined` if nothing is known, or the account cannot be used now.
 */
export function expiringWindow(
  windows: readonly QuotaWindow[],
  reserve: number | undefined,
): QuotaWindow | undefined {
  if (windows.some(({ used }) => used >= 1) || windowAtReserve(windows, reserve)) return undefined;
  return windows.toSorted((a, b) => a.minutes - b.minutes).at(-1);
}
