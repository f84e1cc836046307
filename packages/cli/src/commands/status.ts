import { readStatus, statusLines } from '@cli-router/report/internal';
import { scopeOf } from '../background/scope.js';
import type { Context, Outcome } from '../context.js';
import { printLines } from '../output/print.js';

export async function status(context: Context): Promise<Outcome> {
  const { warnings, ...found } = await readStatus(await scopeOf(context), {
    here: context.here.cwd,
  });
  context.report(warnings);
  return { receipt: found, print: () => printLines(statusLines(found)) };
}
