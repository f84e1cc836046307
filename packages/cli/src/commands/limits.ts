import { formatDuration } from '@cli-router/core';
import { RememberedLimits } from '@cli-router/store';
import type { Context, Outcome } from '../context.js';
import { printLines } from '../output/print.js';
import { printTable } from '../output/table.js';

export async function list(context: Context): Promise<Outcome> {
  await context.passVersionGate();
  const limits = new RememberedLimits(context.place).list();
  const rows = limits.map(({ tool, program, model, resets_at }) => [
    tool,
    program,
    model ?? 'default',
    resets_at,
    formatDuration((Date.parse(resets_at) - Date.now()) / 1000),
  ]);
  const print = (): void =>
    rows.length > 0
      ? printTable([['tool', 'program', 'model', 'resets_at', 'in'], ...rows])
      : printLines(['No usage limits are remembered.']);
  return { receipt: { limits }, print };
}

export async function clear(context: Context): Promise<Outcome> {
  await context.passVersionGate();
  new RememberedLimits(context.place).clear();
  return { receipt: {}, print: () => printLines(['Usage limits are forgotten.']) };
}
