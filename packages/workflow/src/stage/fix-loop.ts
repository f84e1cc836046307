import { plainText, type GraphNode } from '@cli-router/core';
import { readExcerpt, type AttemptRecord, type CheckRecord } from '@cli-router/store';
import type { Leg } from '../prepare/leg.js';
import type { Run } from '../run/run.js';
import type { Rejection } from '../schedule/drive.js';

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

/** Opens the next round for every stage in the rejected loops, in one save. */
export function rewind({ graph, ledger }: Run, rejections: readonly Rejection[]): void {
  for (const node of new Set(rejections.flatMap(({ gate }) => graph.loopOf(gate)))) {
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
