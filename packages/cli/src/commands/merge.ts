import { mergeWork, type MergeOptions } from '@cli-router/backlog/internal';
import { oneLine, RouterError } from '@cli-router/core/internal';
import type { Context, Outcome } from '../context.js';
import type { MERGE_OPTIONS } from '../declarations/options.js';
import { canAsk } from '../output/confirm.js';
import { clashOutcome, mergeLines } from '../output/merge.js';
import { printLines, printWarning } from '../output/print.js';
import { withSignals } from '../run/signals.js';
import { workOptions } from './work-options.js';

export async function merge(context: Context<typeof MERGE_OPTIONS>): Promise<Outcome> {
  const { only, pr, each, draft } = context.options;
  if (!pr && (each ?? draft))
    throw new RouterError('usage', `--${each ? 'each' : 'draft'} goes with --pr.`);
  const onCheck = (check: string): void => {
    if (!context.options.quiet)
      printLines([`checking the result: ${oneLine(check, 200)}`], 'stderr');
  };
  const options = {
    ...(await workOptions(context)),
    noVerify: context.options['no-verify'],
    onCheck,
    only,
  };
  if (!only && !context.options.json && canAsk())
    await (await import('../run/ask-held.js')).askAboutHeld(options);
  return withSignals(async (signal) =>
    pr
      ? (await import('./merge-pr.js')).mergePr(context, { ...options, signal })
      : mergeHere(context, { ...options, signal }),
  );
}

async function mergeHere(context: Context, options: MergeOptions): Promise<Outcome> {
  const result = await mergeWork(options);
  const receipt = { ...result, warnings: [...context.warnings, ...result.warnings] };
  if (result.clash) return clashOutcome(receipt, result.clash, result.into);
  return {
    receipt,
    print: () => {
      result.warnings.forEach(printWarning);
      printLines(mergeLines(result, context.here));
    },
  };
}
