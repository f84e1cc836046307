import { sumUsage, type GraphNode, type OperationalKind } from '@cli-router/core/internal';
import {
  timestamp,
  type AttemptRecord,
  type AttemptStart,
  type Provenance,
} from '@cli-router/store/internal';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { attemptsOf, keyOf, roundOf, type RunState } from '../state/run-state.js';
import type { SavedAnswer } from './answer.js';

/** Why an attempt is recorded without being started. */
export interface Skip {
  /** How it would have failed. */
  readonly kind: OperationalKind;
  readonly judgedBy: 'remembered' | 'reserve';
  readonly reason: string;
  readonly resetsAt: string;
}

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
    race_of: node.raceOf?.key,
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

export function skippedRecord(start: AttemptStart, skip: Skip): AttemptRecord {
  return {
    ...blankRecord(start),
    exit_code: 1,
    failure_kind: skip.kind,
    judged_by: skip.judgedBy,
    error: `not started: ${skip.reason}`,
    resets_at: skip.kind === 'usage_limit' ? skip.resetsAt : null,
    skipped: true,
  };
}
