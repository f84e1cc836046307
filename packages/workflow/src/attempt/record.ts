import { formatMoment, sumUsage, type GraphNode } from '@cli-router/core';
import { timestamp } from '@cli-router/store';
import type { AttemptRecord, AttemptStart, Limit, Provenance } from '@cli-router/store';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { attemptsOf, keyOf, roundOf, type RunState } from '../state/run-state.js';
import type { SavedAnswer } from './answer.js';

export function attemptStart(
  state: RunState,
  node: GraphNode,
  prepared: PreparedRoute,
  provenance: Provenance | undefined,
): AttemptStart {
  const running = state.running.filter(({ start }) => keyOf(start) === node.key);
  return {
    stage_id: node.stage.id,
    key: node.key === node.stage.id ? undefined : node.key,
    tool: prepared.name,
    attempt: attemptsOf(state, node).length + running.length + 1,
    round: roundOf(state, node),
    ...prepared.labels,
    access: node.stage.access,
    source: prepared.route.source,
    dropped: prepared.dropped,
    ...provenance,
    started_at: timestamp(),
  };
}

/** The record of an attempt that ends now, and of which nothing more is known. */
export function blankRecord(start: AttemptStart): AttemptRecord {
  return {
    ...start,
    finished_at: timestamp(),
    duration_seconds: 0,
    command: [],
    exit_code: 0,
    failure_kind: null,
    error: null,
    subprocess_seconds: 0,
    stdout_bytes: 0,
    stderr_bytes: 0,
    extracted_bytes: 0,
    usage: sumUsage([]),
    session_id: null,
    resets_at: null,
    artifacts: {},
  };
}

/** The record of an attempt whose agent succeeded. It is `unsettled` if there is an answer to verify. */
export function withAnswer(record: AttemptRecord, answer: SavedAnswer): AttemptRecord {
  if ('failure' in answer)
    return { ...record, ...answer.failure, unsettled: answer.retry || undefined };
  const artifacts = { ...record.artifacts, extracted: answer.extracted };
  return { ...record, extracted_bytes: answer.bytes, artifacts, unsettled: true };
}

export function skippedRecord(start: AttemptStart, { resets_at }: Limit): AttemptRecord {
  return {
    ...blankRecord(start),
    exit_code: 1,
    failure_kind: 'usage_limit',
    error: `not started: its usage limit lasts until ${formatMoment(resets_at)}`,
    resets_at,
    skipped: true,
  };
}
