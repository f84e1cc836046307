import { plainText, type GraphNode } from '@cli-router/core';
import { readExcerpt, type AttemptRecord, type CheckRecord } from '@cli-router/store';
import type { Leg } from '../prepare/leg.js';
import type { Run } from '../run/run.js';
import type { Rewind } from '../schedule/drive.js';

// Both leave room for the rest of a prompt in one command-line argument.
const CHECK_OUTPUT_BYTES = 8000;
const REVIEW_BYTES = 64_000;

export function hasRoundsLeft({ graph, ledger }: Run, gate: GraphNode): boolean {
  const rounds = (ledger.progress(gate).rejections ?? 0) + 1;
  return graph.loopOf(gate).length > 0 && rounds < (gate.stage.onReject?.maxRounds ?? 0);
}

/** Saves what the next round is told, and returns the artifact's name. */
export function writeFeedback({ folder }: Run, attempt: AttemptRecord, check: CheckRecord): string {
  const { stdout = '', extracted = '' } = attempt.artifacts;
  const text =
    check.type === 'verdict'
      ? readExcerpt(folder.path(extracted), -REVIEW_BYTES)
      : `This check failed: ${check.description}\n\n${readExcerpt(folder.path(check.output), -CHECK_OUTPUT_BYTES)}`;
  const name = folder.nameBeside(stdout, '.feedback.md');
  folder.write(name, plainText(text));
  return name;
}

/** An editor that runs again outside a fix loop would otherwise make the same mistake. */
export function tellWhy(run: Run, node: GraphNode, attempt: AttemptRecord): void {
  const check = attempt.checks?.find(({ passed }) => !passed);
  if (!check || check.type === 'verdict' || node.stage.access !== 'edit') return;
  run.ledger.advance(node, { feedback: [writeFeedback(run, attempt, check)] });
}

/** Opens the next round for the stages that repeat, in one save. */
export function rewind({ graph, ledger }: Run, { rejections, repeated }: Rewind): void {
  for (const node of repeated) {
    ledger.advance(node, {
      round: ledger.round(node) + 1,
      feedback: undefined,
      revised: undefined,
    });
  }
  for (const { gate, feedback } of rejections) {
    const [start = gate] = graph.loopOf(gate);
    ledger.advance(gate, { rejections: (ledger.progress(gate).rejections ?? 0) + 1 });
    ledger.advance(start, {
      feedback: [...(ledger.progress(start).feedback ?? []), feedback],
      ...(gate.stage.onReject?.escalate.length && { escalated_by: gate.key }),
    });
  }
  ledger.save();
}

/** The route on which a stage starts its current round. */
export function primaryLeg({ routes, ledger }: Run, node: GraphNode): Leg {
  const key = ledger.progress(node).escalated_by;
  const escalated =
    key === undefined
      ? undefined
      : routes.escalation(key, ledger.progress({ key }).rejections ?? 0);
  return escalated ?? routes.of(node).primary;
}
