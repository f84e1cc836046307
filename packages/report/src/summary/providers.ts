import { isSameWindow, OPERATIONAL_KINDS, sumUsage } from '@cli-router/core/internal';
import { groupBy, tally } from './collections.js';
import type {
  ProviderChange,
  ProviderSummary,
  QuotaTaken,
  ReportAttempt,
  ReportFacts,
} from './model.js';
import { attemptPeriod, secondsCovered, waitPeriod } from './periods.js';

/** What goes between two attempts that are further apart than this is the user's own work. */
const LONGEST_PAUSE_MS = 30 * 60_000;

/** In the order of first use. */
export function summariseProviders({ tasks, generated_at: now }: ReportFacts): ProviderSummary[] {
  const byProvider = <Item extends { provider: string }>(items: Item[]): Map<string, Item[]> =>
    groupBy(items, ({ provider }) => provider);
  const attempts = byProvider(tasks.flatMap((task) => task.attempts));
  const waits = byProvider(tasks.flatMap((task) => task.waits));
  return [...new Set([...attempts.keys(), ...waits.keys()])].map((provider) => {
    const started = attempts.get(provider)?.filter(({ skipped }) => !skipped) ?? [];
    return {
      provider,
      attempts: started.length,
      failures: tally(started.flatMap(({ failure_kind }) => failure_kind ?? [])),
      working_seconds: secondsCovered(started.map((attempt) => attemptPeriod(attempt, now))),
      waiting_seconds: secondsCovered(
        waits.get(provider)?.map((wait) => waitPeriod(wait, now)) ?? [],
      ),
      usage: sumUsage(started.map(({ usage }) => usage)),
      cost_is_floor: started.some(hidesCost),
      quota: quotaTaken(started),
    };
  });
}

function quotaTaken(attempts: readonly ReportAttempt[]): QuotaTaken[] {
  const windows = new Map<string, { readonly seen: QuotaTaken; readonly at: number }>();
  const endOf = ({ finished_at }: ReportAttempt): number => Date.parse(finished_at ?? '') || 0;
  for (const attempt of attempts.toSorted((a, b) => endOf(a) - endOf(b))) {
    const { tool, quota, started_at } = attempt;
    for (const { from, ...window } of quota?.windows ?? []) {
      const key = `${quota?.account ?? ''} ${window.minutes}`;
      const last = windows.get(key);
      const follows =
        last &&
        isSameWindow(last.seen, window) &&
        Date.parse(started_at ?? '') - last.at < LONGEST_PAUSE_MS;
      const before = follows ? last.seen.used : from;
      const used = Math.max(window.used, before);
      const taken = (last?.seen.taken ?? 0) + used - before;
      windows.set(key, { seen: { ...window, tool, used, taken }, at: endOf(attempt) });
    }
  }
  return Array.from(windows.values(), ({ seen }) => seen);
}

export function providerChanges({ tasks }: ReportFacts): ProviderChange[] {
  const changes = tasks.flatMap(({ id, attempts }) =>
    attempts.flatMap(({ reason, started_at, tool, stage_id, skipped }, at) => {
      const before = attempts.slice(0, at).findLast((other) => other.stage_id === stage_id);
      const from = reason?.kind === 'fallback' ? reason.from : before?.tool;
      // A later round that stays on the fallback is no further change.
      const isChange = reason && !skipped && from !== undefined && before?.tool !== tool;
      return isChange ? { time: started_at, task_id: id, stage_id, from, to: tool, reason } : [];
    }),
  );
  return changes.sort((a, b) => Date.parse(a.time ?? '') - Date.parse(b.time ?? ''));
}

/** The provider was at fault, and not the work. */
export function wasUnavailable({ failure_kind }: ReportAttempt): boolean {
  return OPERATIONAL_KINDS.some((kind) => kind === failure_kind);
}

export function hidesCost({ skipped, failure_kind, usage }: ReportAttempt): boolean {
  return usage.cost_usd === null && !skipped && failure_kind !== 'command_not_found';
}
