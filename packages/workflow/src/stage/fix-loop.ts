import { plainText, type GraphNode } from '@cli-router/core/internal';
import { readExcerpt, type AttemptRecord, type CheckRecord } from '@cli-router/store/internal';
import { logExcerpt } from '../checks/log-excerpt.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Uses } from '../context/context.js';
import { listFiles } from '../state/failure.js';
import { progressOf } from '../state/run-state.js';
import type { Rewind } from '../schedule/drive.js';

/** This leaves room for the rest of a prompt in one command-line argument. */
const REVIEW_BYTES = 64_000;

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
export function tellWhy(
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
