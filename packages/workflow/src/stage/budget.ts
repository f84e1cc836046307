import { formatDollars, type GraphNode } from '@cli-router/core/internal';
import type { Uses } from '../context/context.js';
import { failure, type Failure } from '../state/failure.js';
import { usageOf } from '../state/run-state.js';

export function overBudget(
  { budget, journal, host }: Uses<'budget' | 'journal' | 'host'>,
  node: GraphNode,
): Failure | undefined {
  if (budget === undefined) return undefined;
  const spent = (usageOf(journal.state).cost_usd ?? 0) + (host.spentElsewhere?.() ?? 0);
  if (spent < budget) return undefined;
  return failure(
    'budget_exceeded',
    `Stopped before stage '${node.stage.id}' (budget_exceeded): ${formatDollars(spent)} spent of ${formatDollars(budget)}. To go on: cli-router resume ${journal.state.run_id} --budget USD`,
  );
}
