import { formatMoment, sumUsage, type GraphNode } from '@cli-router/core';
import { timestamp } from '@cli-router/store';
import type { AttemptRecord, AttemptStart, Limit, Provenance } from '@cli-router/store';
import type { Leg } from '../prepare/leg.js';
import type { Run } from '../run/run.js';

export function attemptStart(
  { ledger }: Run,
  node: GraphNode,
  leg: Leg,
  provenance: Provenance | undefined,
): AttemptStart {
  return {
    stage_id: node.stage.id,
    key: node.key === node.stage.id ? undefined : node.key,
    tool: leg.name,
    attempt: ledger.attempts(node).length + 1,
    round: ledger.round(node),
    ...leg.labels,
    access: node.stage.access,
    source: leg.route.source,
    dropped: leg.dropped,
    ...provenance,
    started_at: timestamp(),
  };
}

/** The record of an attempt that ends now, and of which nothing more is known. */
export function blankRecord(start: AttemptStart): AttemptRecord {
  const now = Date.now();
  return {
    ...start,
    finished_at: timestamp(now),
    duration_seconds: Math.max(now - Date.parse(start.started_at), 0) / 1000,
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
