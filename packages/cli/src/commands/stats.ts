import { readRouteStats, type RouteStats } from '@cli-router/backlog/internal';
import { formatCost, formatDuration, routeName } from '@cli-router/core/internal';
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

const ROUTE_HEADER = [
  ...['coder', 'tasks', 'landed', 'first round', 'held', 'reworked', 'dropped', 'merged'],
  'for each merged',
];

export async function stats(context: Context): Promise<Outcome> {
  const { runs, tools } = readStats(await context.config(), context.place);
  // The column is left out until there has been a race, as scripts read this table.
  const hasRaces = tools.some(({ races }) => races > 0);
  const header = [...HEADER, ...(hasRaces ? ['wins'] : [])];
  const rows = tools.map((tool) => [...row(tool), ...(hasRaces ? [winsOf(tool)] : [])]);
  const routes = readRouteStats(context.place);
  const print = (): void => {
    if (tools.length > 0) printTable([header, ...rows]);
    else printLines(['No runs are recorded yet.']);
    if (routes.length === 0) return;
    printLines(['']);
    printTable([ROUTE_HEADER, ...routes.map(routeRow)]);
  };
  return { receipt: { run_count: runs, tools, routes }, print };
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

function routeRow(route: RouteStats): string[] {
  const { tasks, landed, first_round, held, reworked, dropped, merged, seconds_per_merged } = route;
  const each = [
    formatCost({ ...route.usage, cost_usd: route.cost_per_merged_usd }) ?? [],
    seconds_per_merged === null ? [] : formatDuration(seconds_per_merged),
  ];
  return [
    routeName(route),
    ...[tasks, landed, first_round, held, reworked, dropped, merged].map(String),
    each.flat().join(', ') || '-',
  ];
}

function winsOf({ wins, races }: ToolStats): string {
  return races > 0 ? `${wins} of ${races}` : '-';
}
