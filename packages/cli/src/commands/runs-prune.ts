import { runsInUse } from '@cli-router/backlog/internal';
import { counted, RouterError } from '@cli-router/core/internal';
import { pruneRuns } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { PRUNE_OPTIONS } from '../declarations/options.js';

export async function prune(context: Context<typeof PRUNE_OPTIONS>): Promise<Outcome> {
  const { keep, 'older-than': olderThanSeconds } = context.options;
  if (keep === undefined && olderThanSeconds === undefined) {
    throw new RouterError('usage', "'runs prune' needs --keep N or --older-than DURATION.");
  }
  const { removed, kept } = await pruneRuns(await context.config(), context.place, {
    keep,
    olderThanSeconds,
    inUse: runsInUse(context.place),
  });
  const lines = [
    ...kept.map(({ id, reason }) => `Kept ${id}: ${reason}.`),
    `Removed ${counted(removed.length, 'run')}.`,
  ];
  return { receipt: { removed, kept }, lines };
}
