import { formatMoment, type FailureKind, type GraphNode } from '@cli-router/core';
import { isOperational, nextFallback } from '@cli-router/policy';
import type { AttemptRecord, Provenance } from '@cli-router/store';
import { attemptStart, skippedRecord } from '../attempt/record.js';
import type { Leg } from '../prepare/leg.js';
import { stageFailure } from '../run/failure.js';
import type { Run } from '../run/run.js';
import type { StageOutcome } from '../schedule/drive.js';
import type { Site } from '../sites/site.js';
import { overBudget } from './budget.js';
import { primaryLeg } from './fix-loop.js';
import { knownLimit } from './limits.js';
import { waitForReset } from './patience.js';
import { trackedAttempt } from './tracked-attempt.js';

/** Goes down a stage's routes, waiting for resets if it may, until an agent answers. */
export async function tryRoutes(
  run: Run,
  node: GraphNode,
  site: Site,
): Promise<AttemptRecord | StageOutcome> {
  // A reset that has come and changed nothing is not waited for again.
  const awaited = new Set<string>();
  for (;;) {
    const earlier = run.ledger.attempts(node).length;
    const last = await tryEachRoute(run, node, site);
    if ('type' in last || last.failure_kind === null) return last;
    if (run.signal.aborted) return { type: 'interrupted' };

    const [soonest] = (
      isOperational(last.failure_kind) ? run.ledger.attempts(node).slice(earlier) : []
    )
      .flatMap(({ tool, resets_at: until }) =>
        until === null || awaited.has(until) ? [] : { tool, until },
      )
      .sort((a, b) => Date.parse(a.until) - Date.parse(b.until));
    const spent = soonest && overBudget(run, node);
    if (spent) return { type: 'failed', failure: spent };
    if (!soonest || !run.patience.book(Date.parse(soonest.until))) {
      const failure = stageFailure(last);
      const advice = soonest
        ? `\nThe limit on ${soonest.tool} resets at ${formatMoment(soonest.until)}. To go on then: cli-router resume ${run.folder.id}`
        : '';
      return { type: 'failed', failure: { ...failure, error: failure.error + advice } };
    }
    awaited.add(soonest.until);
    run.reporter.emit({ event: 'waiting', key: node.key, stage_id: node.stage.id, ...soonest });
    await waitForReset(Date.parse(soonest.until), run.signal);
  }
}

async function tryEachRoute(
  run: Run,
  node: GraphNode,
  site: Site,
): Promise<AttemptRecord | StageOutcome> {
  const { ledger, reporter } = run;
  const policy = { fallbacks: run.routes.of(node).fallbacks, cap: node.stage.maxFallbackAttempts };
  let leg: Leg = primaryLeg(run, node);
  let provenance: Provenance | undefined;
  let position = { from: 0, started: 0 };
  for (;;) {
    if (run.signal.aborted) return { type: 'interrupted' };
    const failure = overBudget(run, node);
    if (failure) return { type: 'failed', failure };

    const start = attemptStart(run, node, leg, provenance);
    const limit = knownLimit(run, leg);
    const skip = limit && nextFallback(policy, position, 'usage_limit') ? limit : undefined;
    if (provenance && !skip) position = { ...position, started: position.started + 1 };
    const rescues = (kind: FailureKind): boolean =>
      nextFallback(policy, position, kind) !== undefined;
    const attempt = skip
      ? ledger.add(skippedRecord(start, skip))
      : await trackedAttempt(run, node, site, { leg, start, rescues });
    const kind = attempt.failure_kind;
    if (kind === null) return attempt;
    ledger.save();
    reporter.attemptFinished(node, attempt);

    const next = nextFallback(policy, position, kind);
    if (!next) return attempt;
    const [from, to] = [leg.name, next.fallback.name];
    const reason = attempt.error ?? kind;
    reporter.emit({
      event: 'fallback',
      key: node.key,
      stage_id: node.stage.id,
      from,
      to,
      failure_kind: kind,
      reason,
    });
    provenance = {
      primary_tool: provenance?.primary_tool ?? from,
      primary_failure_kind: provenance?.primary_failure_kind ?? kind,
      trigger_tool: from,
      trigger_failure_kind: kind,
      fallback_tool: to,
      fallback_reason: 'allowed_failure_kind',
      fallback_attempt: position.started + 1,
    };
    leg = next.fallback;
    position = { ...position, from: next.index + 1 };
  }
}
