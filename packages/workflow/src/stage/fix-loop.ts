import { plainText, type GraphNode, type Route } from '@cli-router/core/internal';
import { readExcerpt, type AttemptRecord, type CheckRecord } from '@cli-router/store/internal';
import { logExcerpt } from '../checks/log-excerpt.js';
import type { Uses } from '../context/context.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Rewind } from '../schedule/drive.js';
import { listFiles } from '../state/failure.js';
import { attemptsOf, progressOf, sinceStart } from '../state/run-state.js';
import type { StageContext } from './context.js';

/** This leaves room for the rest of a prompt in one command-line argument. */
const REVIEW_BYTES = 64_000;

const COMPARED_BYTES = 1024 * 1024;

/** Saves what the next round is told, and returns the artifact's name. */
export function writeFeedback(
  { folder }: Uses<'folder'>,
  attempt: AttemptRecord,
  check: CheckRecord,
): string {
  const { stdout = '', extracted = '' } = attempt.artifacts;
  const log = folder.path(check.type === 'verdict' ? extracted : check.output);
  const isProse = check.type === 'verdict' || check.type === 'hold';
  const text = isProse ? readExcerpt(log, -REVIEW_BYTES) : failedCheckText(check, log);
  const name = folder.nameBeside(stdout, '.feedback.md');
  folder.write(name, plainText(text));
  return name;
}

function failedCheckText(
  { description, ignored_files: ignored }: CheckRecord,
  log: string,
): string {
  const unseen =
    ignored &&
    `Checks run on a fresh clone of your change. Git ignores these files of yours, so they were not there: ${listFiles(ignored)}`;
  return [`This check failed: ${description}`, logExcerpt(log), unseen]
    .filter(Boolean)
    .join('\n\n');
}

/** An editor that runs again outside a fix loop would otherwise make the same mistake. */
export function giveCheckFeedback(
  context: Uses<'folder' | 'journal'>,
  node: GraphNode,
  attempt: AttemptRecord,
): void {
  const check = attempt.checks?.find(({ passed }) => !passed);
  if (!check || check.type === 'verdict' || node.stage.access !== 'edit') return;
  const feedback = writeFeedback(context, attempt, check);
  context.journal.record({ type: 'feedback_given', key: node.key, feedback });
}

/** Opens the next round for the stages that repeat. */
export function rewind(
  { graph, journal }: Uses<'graph' | 'journal'>,
  { rejections, repeated }: Rewind,
): void {
  journal.record({
    type: 'rewound',
    repeated: repeated.map(({ key }) => key),
    rejections: rejections.map(({ gate, feedback, skips }) => ({
      gate: gate.key,
      start: (graph.loopOf(gate)[0] ?? gate).key,
      feedback,
      skips,
      escalates: Boolean(gate.stage.onReject?.escalate.length),
    })),
  });
}

/** The route on which a stage starts its current round. */
export function firstRoute(
  { routes, journal: { state } }: Uses<'routes' | 'journal'>,
  node: GraphNode,
): PreparedRoute {
  const key = progressOf(state, node).escalated_by;
  if (key === undefined) return routes.of(node).primary;
  const { rejections = 0, skipped_escalations: skipped = 0 } = progressOf(state, { key });
  return routes.escalation(key, rejections + skipped) ?? routes.of(node).primary;
}

/** Another round, after passing over so many entries of `escalate`; or why there is none. */
type NextRound = { readonly skips: number } | { readonly ended: 'rounds' | 'stuck' };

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
