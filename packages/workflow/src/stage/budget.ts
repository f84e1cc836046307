import { formatDollars, type GraphNode } from '@cli-router/core';
import { failure, type Failure } from '../run/failure.js';
import type { Run } from '../run/run.js';

export function overBudget({ budget, ledger, folder }: Run, node: GraphNode): Failure | undefined {
  if (budget === undefined) return undefined;
  const spent = ledger.manifest.usage.cost_usd ?? 0;
  if (spent < budget) return undefined;
  return failure(
    'budget_exceeded',
    `Stopped before stage '${node.stage.id}' (budget_exceeded): ${formatDollars(spent)} spent of ${formatDollars(budget)}. To go on: cli-router resume ${folder.id} --budget USD`,
  );
}
