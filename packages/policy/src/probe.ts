import type { ReportedKind } from '@cli-router/core/internal';
import { certaintyOf, type Judgement } from './classify/classify.js';
import { BAD_USAGE } from './classify/rules/request.js';
import { isOperational } from './fallback.js';

/** The `judged_by` of a failure whose kind a probe settled. */
const JUDGED_BY_PROBE = 'probe';

/** A probe that was `refused`, or could not start, says nothing about the provider. */
export type ProbeOutcome =
  | { readonly type: 'answered' | 'refused' }
  | { readonly type: 'failed'; readonly kind: ReportedKind };

export interface ProbeVerdict extends Judgement {
  /** The same route is tried once more. */
  readonly retry: boolean;
}

export function needsProbe(judgement: Judgement): boolean {
  return ['unknown', 'guessed'].includes(certaintyOf(judgement));
}

/** What the failure of a probe shows. */
export function failedProbe({ kind, judgedBy }: Judgement): ProbeOutcome {
  const isRefused = BAD_USAGE.some(({ name }) => name === judgedBy);
  return isRefused ? { type: 'refused' } : { type: 'failed', kind };
}

/** The judgement on an attempt once its probe is back. `isRetry`: it was the route's second try. */
export function afterProbe(first: Judgement, probe: ProbeOutcome, isRetry: boolean): ProbeVerdict {
  const stands = { kind: first.kind, judgedBy: first.judgedBy, retry: false };
  switch (probe.type) {
    case 'refused':
      return stands;
    case 'failed': {
      const kind = isOperational(probe.kind) ? probe.kind : 'transport_failure';
      return { kind, judgedBy: JUDGED_BY_PROBE, retry: false };
    }
    case 'answered':
      // The guess may have been right about trouble that has passed, but not twice in a row.
      return certaintyOf(first) === 'guessed' && !isRetry
        ? { ...stands, retry: true }
        : { kind: 'command_failed', judgedBy: JUDGED_BY_PROBE, retry: false };
  }
}
