import { formatCost, formatDuration } from '@cli-router/core/internal';
import { readStats, type ToolStats } from '@cli-router/workflow/internal';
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
  // The column is left out until there has been a race, as scripts read this table.
  const hasRaces = tools.some(({ races }) => races > 0);
  const header = [...HEADER, ...(hasRaces ? ['wins'] : [])];
  const rows = tools.map((tool) => [...row(tool), ...(hasRaces ? [winsOf(tool)] : [])]);
  const print = (): void =>
    tools.length > 0 ? printTable([header, ...rows]) : printLines(['No runs are recorded yet.']);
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
    formatCost(tool) ?? '-',
    failures.join(', ') || '-',
  ];
}

function winsOf({ wins, races }: ToolStats): string {
  return races > 0 ? `${wins} of ${races}` : '-';
}
