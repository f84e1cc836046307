import { formatDuration } from '@cli-router/core/internal';
import { quotaLines } from '@cli-router/report/internal';
import { RememberedLimits, RememberedQuotas, type Limit } from '@cli-router/store/internal';
import type { Context, Outcome } from '../context.js';
import { tableLines } from '../output/print.js';

const CAUSES: Readonly<Record<Limit['cause'], string>> = {
  usage_limit: 'usage limit',
  paid_overage: 'paid overage',
  auth_required: 'logged out',
  timeout: 'down',
  transport_failure: 'down',
};

export async function list(context: Context): Promise<Outcome> {
  await context.passVersionGate();
  const limits = new RememberedLimits(context.place).list();
  // Scripts read the five columns of a list that holds nothing but usage limits.
  const hasCauses = limits.some(({ cause }) => cause !== 'usage_limit');
  const heading = ['tool', 'program', 'model', 'resets_at', 'in', ...(hasCauses ? ['cause'] : [])];
  const rows = limits.map(({ tool, program, model, resets_at, cause }) => [
    tool,
    program,
    model ?? 'default',
    resets_at,
    formatDuration((Date.parse(resets_at) - Date.now()) / 1000),
    ...(hasCauses ? [CAUSES[cause]] : []),
  ]);
  const quota = new RememberedQuotas(context.place).list();
  const lines = [
    ...(rows.length > 0 ? tableLines([heading, ...rows]) : ['No usage limits are remembered.']),
    ...(quota.length > 0 ? ['', ...quotaLines(quota)] : []),
  ];
  return { receipt: { limits, quota }, lines };
}

export async function clear(context: Context): Promise<Outcome> {
  await context.passVersionGate();
  new RememberedLimits(context.place).clear();
  new RememberedQuotas(context.place).clear();
  return { receipt: {}, lines: ['Usage limits are forgotten.'] };
}
