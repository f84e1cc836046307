import { findWork, isLive, watchWork, type Happening } from '@cli-router/background/internal';
import { formatMoment, oneLine, RouterError } from '@cli-router/core/internal';
import { describeEvent, type Activity } from '@cli-router/workflow/internal';
import { identityOf, scopeOf } from '../background/scope.js';
import type { Context, Outcome } from '../context.js';
import type { LOGS_OPTIONS } from '../declarations/options.js';
import { printLines, streamOf } from '../output/print.js';

const LINE_LENGTH = 400;
/** The kinds of activity that are worth a line. */
const VERBS: Partial<Record<Activity['kind'], string>> = {
  text: 'says',
  tool: 'runs',
  check: 'checks',
};

export async function logs(context: Context<typeof LOGS_OPTIONS>): Promise<Outcome> {
  const { follow = false, json } = context.options;
  const work = findWork(await scopeOf(context), context.operands[0]);
  // As in `logs -f | head`, where nobody reads on.
  const unread = new AbortController();
  streamOf('stdout').once('error', () => unread.abort());

  const lines: { time: string; task: string | null; text: string }[] = [];
  const activity = follow && isLive(work.kind === 'run' ? (work.task?.backlog ?? work) : work);
  for await (const happening of watchWork(work, { follow, activity, signal: unread.signal })) {
    const { time, task } = happening;
    const text = wordsFor(happening);
    if (text === undefined) continue;
    lines.push({ time, task, text });
    if (!json)
      printLines([`${localTime(time)}  ${task === null ? '' : `[${oneLine(task, 100)}] `}${text}`]);
  }
  if (work.kind === 'run' && lines.length === 0 && !isLive(work)) {
    throw new RouterError(
      'usage',
      `Run ${work.id} has no journal. See: cli-router runs show ${work.id}`,
    );
  }
  return { receipt: { ...identityOf(work), lines } };
}

function wordsFor(happening: Happening): string | undefined {
  switch (happening.type) {
    case 'warning':
      return oneLine(`warning: ${happening.message}`, LINE_LENGTH);
    case 'activity': {
      const { key, kind, text } = happening.activity;
      const verb = VERBS[kind];
      return verb && oneLine(`${key} ${verb}: ${text}`, LINE_LENGTH);
    }
    case 'backlog':
      return happening.description;
    case 'event': {
      const { event, task } = happening;
      if (task === null && event.event === 'workflow_started' && !event.resumed)
        return `run ${event.run_id} started`;
      if (task === null && event.event === 'workflow_finished') {
        const why = event.error === null ? '' : `: ${event.error}`;
        return oneLine(`run ${event.status}, exit ${event.exit_code}${why}`, LINE_LENGTH);
      }
      return describeEvent(event);
    }
  }
}

function localTime(time: string): string {
  return formatMoment(time).replace(/ GMT.*/, '');
}
