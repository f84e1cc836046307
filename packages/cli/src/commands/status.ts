import { readStatus } from '@cli-router/background/internal';
import { needLines } from '../background/need-lines.js';
import { scopeOf } from '../background/scope.js';
import { liveLines } from '../background/status-lines.js';
import type { Context, Outcome } from '../context.js';
import { printLines } from '../output/print.js';

export async function status(context: Context): Promise<Outcome> {
  const { live, needs, warnings } = await readStatus(await scopeOf(context));
  context.report(warnings);
  const print = (): void =>
    printLines([
      ...(live.length > 0
        ? live.flatMap((work) => liveLines(work, Date.now()))
        : ['Nothing is running here.']),
      ...(needs.length > 0 ? ['', 'Needs you:'] : []),
      ...needs.flatMap((need) => needLines(need, context.here.cwd)),
    ]);
  return { receipt: { live, needs }, print };
}
