import { formatDollars, type GraphNode } from '@cli-router/core/internal';
import type { Uses } from '../context/context.js';
import { failure, type Failure } from '../state/failure.js';

export function overBudget(
  { budget, spending, journal }: Uses<'budget' | 'spending' | 'journal'>,
  node: GraphNode,
  when: 'before' | 'during' = 'before',
): Failure | undefined {
  if (budget === undefined) return undefined;
  const spent = spending.total;
  if (spent < budget) return undefined;
  return failure(
    'budget_exceeded',
    `Stopped ${when} stage '${node.stage.id}' (budget_exceeded): ${formatDollars(spent)} spent of ${formatDollars(budget)}.`,
  );
}
