import { counted, isProviderName } from '@cli-router/core/internal';
import { providers } from '@cli-router/providers/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';

/**
 * Says so if the budget misses what an attempt cost, as when it was killed before its last event.
 * A tool that never reports a cost has been named at the start of the run.
 */
export function warnOfUnseenCost(
  { budget, journal }: Uses<'budget' | 'journal'>,
  { stage_id, tool, provider, usage, failure_kind, stdout_bytes }: AttemptRecord,
): void {
  if (budget === undefined || usage.cost_usd !== null) return;
  if (provider === null || !isProviderName(provider) || !providers[provider].supports.cost) return;
  const tokens = (usage.input_tokens ?? 0) + (usage.output_tokens ?? 0);
  const wasCutOff =
    stdout_bytes > 0 && (failure_kind === 'timeout' || failure_kind === 'interrupted');
  if (tokens === 0 && !wasCutOff) return;
  const used = tokens > 0 ? ` for its ${counted(tokens, 'token')}` : '';
  journal.warn(
    `the budget cannot see an attempt at stage '${stage_id}': ${tool} reported no cost${used}`,
  );
}
