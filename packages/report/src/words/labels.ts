import type { FailureKind } from '@cli-router/core/internal';
import type { Need, ReportState } from '../summary/model.js';

/** In the order in which a legend lists them. */
export const STATE_LABELS: Readonly<Record<ReportState, string>> = {
  landed: 'Landed',
  merged: 'Merged',
  succeeded: 'Succeeded',
  needs_answer: 'Needs an answer',
  held: 'Held',
  needs_approval: 'Needs approval',
  failed: 'Failed',
  interrupted: 'Interrupted',
  no_change: 'No change',
  blocked: 'Blocked',
  running: 'Running',
  pending: 'Pending',
  done: 'Already done',
  skipped: 'Skipped',
  dropped: 'Dropped',
  undone: 'Undone',
  unknown: 'Unknown',
};

export const NEED_LABELS: Readonly<Record<Need['kind'], string>> = {
  stopped: 'Stopped',
  held: 'Held',
  question: 'Question',
  approval: 'Approval',
  failure: 'Failed',
  interrupted: 'Interrupted',
  no_change: 'No change',
  blocked: 'Blocked',
  caution: 'Caution',
};

const FAILURE_LABELS: Readonly<Partial<Record<string, string>>> = {
  auth_required: 'logged out',
  transport_failure: 'outage',
  command_not_found: 'not installed',
  extraction_failed: 'no answer',
  budget_exceeded: 'over budget',
} satisfies Partial<Record<FailureKind, string>>;

export function failureLabel(kind: string): string {
  const label = Object.hasOwn(FAILURE_LABELS, kind) ? FAILURE_LABELS[kind] : undefined;
  return label ?? kind.replaceAll('_', ' ');
}
