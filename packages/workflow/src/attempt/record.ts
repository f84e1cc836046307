import {
  formatMoment,
  sumUsage,
  type GraphNode,
  type OperationalKind,
} from '@cli-router/core/internal';
import {
  timestamp,
  type AttemptRecord,
  type AttemptStart,
  type Limit,
  type Provenance,
} from '@cli-router/store/internal';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { attemptsOf, keyOf, roundOf, type RunState } from '../state/run-state.js';
import type { SavedAnswer } from './answer.js';

const WHY_SKIPPED: Readonly<Record<Limit['cause'], string>> = {
  usage_limit: 'its usage limit lasts',
  paid_overage: 'its subscription is spent, and it would bill overage',
  auth_required: 'it was logged out, and is passed over',
  timeout: 'it was down, and is passed over',
  transport_failure: 'it was down, and is passed over',
};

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

/** How a route that is remembered in this way would fail. */
export function skippedKind({ cause }: Limit): OperationalKind {
  return cause === 'paid_overage' ? 'usage_limit' : cause;
}

export function skippedRecord(start: AttemptStart, limit: Limit): AttemptRecord {
  const failure_kind = skippedKind(limit);
  return {
    ...blankRecord(start),
    exit_code: 1,
    failure_kind,
    judged_by: 'remembered',
    error: `not started: ${WHY_SKIPPED[limit.cause]} until ${formatMoment(limit.resets_at)}`,
    resets_at: failure_kind === 'usage_limit' ? limit.resets_at : null,
    skipped: true,
  };
}
