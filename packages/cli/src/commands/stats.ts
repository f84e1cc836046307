import { readRouteStats, type RouteStats } from '@cli-router/backlog/internal';
import { formatCost, formatDuration, routeName } from '@cli-router/core/internal';
import { readStats, type ToolStats } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import { tableLines } from '../output/print.js';

const HEADER = ['tool', 'attempts', 'success', 'median', 'tokens in', 'tokens out', 'cost'];
const ROUTE_COUNTS = ['tasks', 'landed', 'first round', 'held', 'reworked', 'dropped', 'merged'];

export async function stats(context: Context): Promise<Outcome> {
  const { runs, tools } = readStats(await context.config(), context.place);
  // The column is left out until there has been a race, as scripts read this table.
  const hasRaces = tools.some(({ races }) => races > 0);
  const header = [...HEADER, 'failures', ...(hasRaces ? ['wins'] : [])];
  const rows = tools.map((tool) => [...row(tool), ...(hasRaces ? [winsOf(tool)] : [])]);
  const routes = readRouteStats(context.place);
  const routeRows = [['coder', ...ROUTE_COUNTS, 'for each merged'], ...routes.map(routeRow)];
  const lines = [
    ...(tools.length > 0 ? tableLines([header, ...rows]) : ['No runs are recorded yet.']),
    ...(routes.length > 0 ? ['', ...tableLines(routeRows)] : []),
  ];
  return { receipt: { run_count: runs, tools, routes }, lines };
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
