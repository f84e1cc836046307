import { formatMoment } from '@cli-router/core/internal';
import { timestamp, type AttemptRecord } from '@cli-router/store/internal';
import type { AgentResult } from '../agent/agent.js';
import type { Uses } from '../context/context.js';

/** Warns if an agent's work was billed on top of a spent subscription, and gives that for its record. */
export function noteOverage(
  { journal }: Uses<'journal'>,
  tool: string,
  { paidOverage }: AgentResult,
): AttemptRecord['paid_overage'] {
  if (!paidOverage) return undefined;
  const resets_at = paidOverage.resetsAt === undefined ? null : timestamp(paidOverage.resetsAt);
  const until = resets_at === null ? '' : ` until ${formatMoment(resets_at)}`;
  journal.warn(
    `the subscription of ${tool} is spent${until}, so its work is billed as paid overage`,
  );
  return { resets_at };
}
