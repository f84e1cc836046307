import type { QuotaUse, QuotaWindow } from './vocabulary.js';

/** A provider may work out the time of a reset anew for each response. */
const SAME_RESET_MS = 10 * 60_000;

const DAY_MINUTES = 24 * 60;

/** Brings what is known of an account's windows up to date. Those that are not mentioned stay. */
export function updateQuota(known: readonly QuotaUse[], news: readonly QuotaWindow[]): QuotaUse[] {
  const updated = news.map((window) => {
    const earlier = known.find((other) => isSameWindow(other, window));
    return { ...window, from: earlier?.from ?? window.used };
  });
  const kept = known.filter(({ minutes }) => !news.some((window) => window.minutes === minutes));
  return [...kept, ...updated].sort((a, b) => a.minutes - b.minutes);
}

/** Whether two readings are of one window, with no reset between them. */
export function isSameWindow(a: QuotaWindow, b: QuotaWindow): boolean {
  const apart = Math.abs(Date.parse(a.resets_at) - Date.parse(b.resets_at));
  return a.minutes === b.minutes && apart < SAME_RESET_MS;
}

/** Such as `5-hour` or `weekly`. */
export function windowName({ minutes }: Pick<QuotaWindow, 'minutes'>): string {
  const days = minutes / DAY_MINUTES;
  if (days >= 1) return { 1: 'daily', 7: 'weekly' }[Math.round(days)] ?? `${Math.round(days)}-day`;
  return minutes >= 60 ? `${Math.round(minutes / 60)}-hour` : `${minutes}-minute`;
}

export function formatPercent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}
