import { formatDuration, formatPercent, oneLine, windowName } from '@cli-router/core/internal';
import type { Quota } from '@cli-router/store/internal';

const BAR_CELLS = 10;
const DAY_SECONDS = 86_400;
/** An older figure says when it is from, since the user may have worked since. */
const FRESH_SECONDS = 15 * 60;

/** A line for each window, such as `claude  weekly  ███████░░░  72% used, resets in 2d23h`. */
export function quotaLines(quotas: readonly Quota[], now = Date.now()): string[] {
  const rows = quotas.flatMap(({ tool, seen_at, windows }) => {
    const age = (now - Date.parse(seen_at)) / 1000;
    const since = age > FRESH_SECONDS ? ` as of ${span(age)} ago` : '';
    return windows.map((window) => {
      const left = span((Date.parse(window.resets_at) - now) / 1000);
      const figures = `${formatPercent(window.used)} used${since}, resets in ${left}`;
      return {
        tool: oneLine(tool, 40),
        name: windowName(window),
        rest: `${bar(window.used)}  ${figures}`,
      };
    });
  });
  const width = (key: 'tool' | 'name'): number => Math.max(...rows.map((row) => row[key].length));
  return rows.map(
    ({ tool, name, rest }) =>
      `${tool.padEnd(width('tool'))}  ${name.padEnd(width('name'))}  ${rest}`,
  );
}

function bar(used: number): string {
  const filled = Math.min(Math.max(Math.round(used * BAR_CELLS), 0), BAR_CELLS);
  return '█'.repeat(filled).padEnd(BAR_CELLS, '░');
}

function span(seconds: number): string {
  if (seconds < DAY_SECONDS) return formatDuration(seconds);
  return `${Math.floor(seconds / DAY_SECONDS)}d${Math.floor((seconds % DAY_SECONDS) / 3600)}h`;
}
