import { OPERATIONAL_KINDS, sumUsage } from '@cli-router/core/internal';
import { groupBy, tally } from './collections.js';
import type { ProviderSummary, ReportAttempt, ReportFacts } from './model.js';
import { attemptPeriod, secondsCovered, waitPeriod } from './periods.js';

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
    };
  });
}

/** The provider was at fault, and not the work. */
export function wasUnavailable({ failure_kind }: ReportAttempt): boolean {
  return OPERATIONAL_KINDS.some((kind) => kind === failure_kind);
}

export function hidesCost({ skipped, failure_kind, usage }: ReportAttempt): boolean {
  return usage.cost_usd === null && !skipped && failure_kind !== 'command_not_found';
}
