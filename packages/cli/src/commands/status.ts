import {
  allStatusLines,
  readAllStatuses,
  readStatus,
  statusLines,
} from '@cli-router/report/internal';
import { scopeOf } from '../background/scope.js';
import type { Context, Outcome } from '../context.js';
import type { STATUS_OPTIONS } from '../declarations/options.js';

export async function status(context: Context<typeof STATUS_OPTIONS>): Promise<Outcome> {
  if (context.options.all) {
    const { warnings, ...found } = await readAllStatuses(await scopeOf(context));
    context.report(warnings);
    return { receipt: found, lines: allStatusLines(found) };
  }
  const { warnings, ...found } = await readStatus(await scopeOf(context));
  context.report(warnings);
  return { receipt: found, lines: statusLines(found) };
}
