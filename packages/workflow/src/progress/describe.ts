import { formatDuration, formatMoment, oneLine, routeName } from '@cli-router/core/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import type { RunEvent } from '../state/events.js';

const LINE_LENGTH = 400;

export function describeRoute(route: Parameters<typeof routeName>[0]): string {
  return oneLine(routeName(route), LINE_LENGTH);
}

/** One line of plain text; `undefined` for an event that a reader can do without. */
export function describeEvent(event: RunEvent): string | undefined {
  const text = wordsFor(event);
  return text && oneLine('key' in event ? `${event.key}: ${text}` : text, LINE_LENGTH);
}

function wordsFor(event: RunEvent): string | undefined {
  switch (event.event) {
    case 'workflow_started': {
      const finished = event.stages.filter((stage) => stage.finished).length;
      return event.resumed
        ? `resuming ${event.run_id}: ${finished} of ${event.stages.length} stages are done`
        : undefined;
    }
    case 'stage_started': {
      const found = event.source === 'auto' ? ', the first agent found on PATH' : '';
      const why = event.chosen_because ? `, as ${event.chosen_because}` : found;
      return `${event.round > 1 ? `round ${event.round} ` : ''}started on ${describeRoute(event)}${why}`;
    }
    case 'stage_finished':
      if (event.skipped) return undefined;
      if (event.question !== undefined) return `asks: ${event.question}`;
      if (event.race && event.failure_kind === null) return `passed, and ${event.race} the race`;
      if (event.race_of && event.failure_kind === 'interrupted')
        return `stopped after ${formatDuration(event.duration_seconds)}`;
      if (event.failure_kind === null && event.unsettled)
        return 'stopped before its checks were done';
      return `${event.failure_kind ?? 'done'} after ${formatDuration(event.duration_seconds)}${probeWords(event)}`;
    case 'fallback':
      return `falling back from ${event.from} to ${event.to} (${event.failure_kind}: ${event.reason})`;
    case 'check_finished': {
      // A command's own line says enough; any other description would read as if it were true.
      const found = event.problem && event.type !== 'command' ? ` (${event.problem})` : '';
      return `check ${event.passed ? 'passed' : 'failed'}: ${event.description}${found}`;
    }
    case 'waiting': {
      const seconds = Math.max(Date.parse(event.until) - Date.parse(event.time), 0) / 1000;
      if (event.reason === 'retry')
        return `waiting ${formatDuration(seconds)} to try ${event.tool} again`;
      return `waiting ${formatDuration(seconds)} for the limit on ${event.tool} to reset at ${formatMoment(event.until)}`;
    }
    case 'git_slow':
      return `still waiting for git ${event.command}`;
    case 'workflow_finished':
      return undefined;
  }
}

function probeWords({ probe, judged_by }: AttemptRecord): string {
  if (probe?.answered) return '; a probe was answered';
  return judged_by === 'probe' ? '; a probe failed too' : '';
}
