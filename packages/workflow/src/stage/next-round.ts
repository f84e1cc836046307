import type { GraphNode, Route } from '@cli-router/core/internal';
import { readExcerpt, type AttemptRecord } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { attemptsOf, progressOf, sinceStart } from '../state/run-state.js';
import type { StageContext } from './context.js';
import { firstRoute } from './fix-loop.js';

const COMPARED_BYTES = 1024 * 1024;

/** Another round, after passing over so many entries of `escalate`; or why there is none. */
export type NextRound = { readonly skips: number } | { readonly ended: 'rounds' | 'stuck' };

/** What follows a rejection by this stage's checks; `undefined` if it has no fix loop. */
export function nextRound(context: StageContext, gate: GraphNode): NextRound | undefined {
  const { graph, journal, host, routes } = context;
  const [start] = graph.loopOf(gate);
  const { onReject } = gate.stage;
  if (!start || !onReject) return undefined;
  const {
    rejections = 0,
    skipped_escalations: skipped = 0,
    granted,
  } = progressOf(journal.state, gate);
  const most = Math.max(onReject.maxRounds - 1, granted ? granted.after + granted.rounds : 0);
  if (rejections >= most) return { ended: 'rounds' };
  const isAskedFor = granted?.after === rejections;
  if (isAskedFor || !host.config.defaults.stopWhenStuck || !isStuck(context, gate))
    return { skips: 0 };

  const { route } = firstRoute(context, start);
  const skips = onReject.escalate.findIndex((_, ahead) => {
    const next = routes.escalation(gate.key, rejections + skipped + ahead + 1);
    return next !== undefined && !isSameRoute(next.route, route);
  });
  return skips < 0 ? { ended: 'stuck' } : { skips };
}

/** Nothing changed in this round, and the same check failed in the same way as in the last. */
function isStuck(context: StageContext, gate: GraphNode): boolean {
  const { state } = context.journal;
  const edits = context.graph
    .loopOf(gate)
    .flatMap((node) => attemptsOf(state, node))
    .filter(({ access, skipped, restored }) => access === 'edit' && !skipped && !restored);
  if (edits.length === 0 || edits.some(({ changes }) => changes?.files.length !== 0)) return false;
  const judged = sinceStart(state, gate).filter(
    ({ failure_kind }) => failure_kind === 'check_failed',
  );
  const now = judged.at(-1);
  const before = judged.findLast(({ round }) => round !== now?.round);
  return !!now && !!before && howItFailed(context, now) === howItFailed(context, before);
}

/** Times, process ids and the order of tests that run side by side differ from one run to the next. */
function howItFailed({ folder }: Uses<'folder'>, { checks }: AttemptRecord): string {
  const check = checks?.find(({ passed }) => !passed);
  if (!check) return '';
  const lines = readExcerpt(folder.path(check.output), -COMPARED_BYTES)
    .replace(/\d[\d.]*/g, '0')
    .split('\n');
  return [check.description, ...lines.sort()].join('\n');
}

function isSameRoute(one: Route, other: Route): boolean {
  return (
    one.tool.name === other.tool.name && one.model === other.model && one.effort === other.effort
  );
}
