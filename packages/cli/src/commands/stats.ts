import { formatDollars, formatDuration } from '@cli-router/core';
import { readStats, type ToolStats } from '@cli-router/workflow';
import type { Context, Outcome } from '../context.js';
import { printLines } from '../output/print.js';
import { printTable } from '../output/table.js';

const HEADER = [
  'tool',
  'attempts',
  'success',
  'median',
  'tokens in',
  'tokens out',
  'cost',
  'failures',
];

export async function stats(context: Context): Promise<Outcome> {
  const { runs, tools } = readStats(await context.config(), context.place);
  const print = (): void =>
    tools.length > 0
      ? printTable([HEADER, ...tools.map(row)])
      : printLines(['No runs are recorded yet.']);
  return { receipt: { run_count: runs, tools }, print };
}

function row(tool: ToolStats): string[] {
  const failures = Object.entries(tool.failures).map(([kind, count]) => `${count} ${kind}`);
  return [
    tool.tool,
    String(tool.attempts),
    `${Math.round(tool.success_rate * 100)}%`,
    formatDuration(tool.median_seconds),
    String(tool.input_tokens ?? '-'),
    String(tool.output_tokens ?? '-'),
    tool.cost_usd === null ? '-' : formatDollars(tool.cost_usd),
    failures.join(', ') || '-',
  ];
}
