import { formatCount, formatPercent, windowName } from '@cli-router/core/internal';
import type { ProviderChange, ProviderSummary } from '../summary/model.js';
import { failureLabel } from './labels.js';
import { cost, duration, tokens } from './quantities.js';

export interface ProviderColumn {
  readonly title: string;
  readonly numeric: boolean;
  /** Undefined when there is none, or it is not known. */
  readonly of: (provider: ProviderSummary) => string | undefined;
}

const COLUMNS: readonly ProviderColumn[] = [
  { title: 'Attempts', numeric: true, of: ({ attempts }) => formatCount(attempts) },
  { title: 'Failures', numeric: false, of: failureWords },
  { title: 'Working', numeric: true, of: ({ working_seconds }) => duration(working_seconds) },
  { title: 'Waited for', numeric: true, of: ({ waiting_seconds }) => duration(waiting_seconds) },
  { title: 'Tokens in', numeric: true, of: ({ usage }) => tokens(usage.input_tokens) },
  { title: 'Tokens out', numeric: true, of: ({ usage }) => tokens(usage.output_tokens) },
  {
    title: 'Cost',
    numeric: true,
    of: ({ usage, cost_is_floor }) =>
      cost(usage, cost_is_floor) ?? (cost_is_floor ? 'unknown' : undefined),
  },
];

/** The quota has a column only where some provider told of one. */
export function providerColumns(providers: readonly ProviderSummary[]): readonly ProviderColumn[] {
  const hasQuota = providers.some(({ quota }) => quota.length > 0);
  return hasQuota ? [...COLUMNS, { title: 'Quota', numeric: false, of: quotaWords }] : COLUMNS;
}

function quotaWords({ quota }: ProviderSummary): string {
  const hasSeveral = new Set(quota.map(({ tool }) => tool)).size > 1;
  const windows = quota.map((window) => {
    const name = `${hasSeveral ? `${window.tool} ` : ''}${windowName(window)}`;
    return `${name}: took ${formatPercent(window.taken)}, then ${formatPercent(window.used)} used`;
  });
  return windows.join('; ') || 'unknown';
}

function failureWords({ failures }: ProviderSummary): string | undefined {
  const kinds = Object.entries(failures).sort(([, a], [, b]) => b - a);
  if (kinds.length === 0) return undefined;
  return kinds.map(([kind, count]) => `${failureLabel(kind)} ×${formatCount(count)}`).join(', ');
}

/** Such as `claude → codex: usage limit`. */
export function providerChangeWords({ from, to, reason }: ProviderChange): string {
  if (reason.kind === 'chosen') return `${from} → ${to}: chosen because ${reason.because}`;
  const why = reason.kind === 'fallback' ? failureLabel(reason.failure_kind) : 'escalated';
  return `${from} → ${to}: ${why}`;
}
