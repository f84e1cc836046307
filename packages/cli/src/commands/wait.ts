import { findWork, isLive, waitFor } from '@cli-router/background/internal';
import { workName } from '@cli-router/core/internal';
import { recordOf, reportOnRun } from '@cli-router/report/internal';
import { scopeOf } from '../background/scope.js';
import type { Context, Outcome } from '../context.js';
import { printBacklogSummary } from '../output/backlog-summary.js';
import { printLines } from '../output/print.js';
import { printSummary } from '../output/summary.js';

export async function wait(context: Context): Promise<Outcome> {
  const scope = await scopeOf(context);
  const work = findWork(scope, context.operands[0]);
  if (isLive(work) && !context.options.quiet) {
    printLines([`waiting for ${workName(work)}; Ctrl+C leaves it running`], 'stderr');
  }
  const receipt = await waitFor(work);
  return {
    receipt: { ...receipt, command: context.command },
    print: async () =>
      'backlog_id' in receipt
        ? printBacklogSummary(receipt, context.here, 'stdout')
        : printSummary(receipt, context, 'stdout', await reportOnRun(scope, recordOf(receipt))),
  };
}
