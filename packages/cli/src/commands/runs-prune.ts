import { RouterError } from '@cli-router/core';
import { pruneRuns } from '@cli-router/workflow';
import { countOption, secondsOption } from '../args/values.js';
import type { Context, Outcome } from '../context.js';
import { printLines } from '../output/print.js';

export async function prune(context: Context): Promise<Outcome> {
  const keep = countOption(context.options, 'keep', 0);
  const olderThanSeconds = secondsOption(context.options, 'older-than');
  if (keep === undefined && olderThanSeconds === undefined) {
    throw new RouterError('usage', "'runs prune' needs --keep N or --older-than DURATION.");
  }
  const { removed, kept } = await pruneRuns(await context.config(), context.place, {
    keep,
    olderThanSeconds,
  });
  const lines = [
    ...kept.map(({ id, reason }) => `Kept ${id}: ${reason}.`),
    `Removed ${removed.length} ${removed.length === 1 ? 'run' : 'runs'}.`,
  ];
  return { receipt: { removed, kept }, print: () => printLines(lines) };
}
