import { formatMoment, type FailureKind, type GraphNode } from '@cli-router/core';
import { isOperational, nextFallback } from '@cli-router/policy';
import type { AttemptRecord, Provenance } from '@cli-router/store';
import { attemptStart, skippedRecord } from '../attempt/record.js';
import { stageFailure } from '../state/failure.js';
import { attemptsOf, idOf } from '../state/run-state.js';
import type { StageOutcome } from '../schedule/drive.js';
import type { Workspace } from '../workspace/workspace.js';
import { overBudget } from './budget.js';
import type { StageContext } from './context.js';
import { firstRoute } from './fix-loop.js';
import { knownLimit, learnLimit } from './limits.js';
import { waitForReset } from './wait-budget.js';
import { runAttempt } from '../attempt/run-attempt.js';
import { renderPrompt } from './prompt.js';

/** Goes down a stage's routes, waiting for resets if it may, until an agent answers. */
export async function tryRoutes(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<AttemptRecord | StageOutcome> {
  const { journal, signal, waitBudget } = context;
  // A reset that has come and changed nothing is not waited for again.
  const awaited = new Set<string>();
  for (;;) {
    const earlier = attemptsOf(journal.state, node).length;
    const last = await tryEachRoute(context, node, workspace);
    if ('type' in last || last.failure_kind === null) return last;
    if (signal.aborted) return { type: 'interrupted' };

    const [soonest] = (
      isOperational(last.failure_kind) ? attemptsOf(journal.state, node).slice(earlier) : []
    )
      .flatMap(({ tool, resets_at: until }) =>
        until === null || awaited.has(until) ? [] : { tool, until },
      )
      .sort((a, b) => Date.parse(a.until) - Date.parse(b.until));
    const spent = soonest && overBudget(context, node);
    if (spent) return { type: 'failed', failure: spent };
    if (!soonest || !waitBudget.book(Date.parse(soonest.until))) {
      const failure = stageFailure(last);
      const advice = soonest
        ? `\nThe limit on ${soonest.tool} resets at ${formatMoment(soonest.until)}. To go on then: cli-router resume ${context.folder.id}`
        : '';
      return { type: 'failed', failure: { ...failure, error: failure.error + advice } };
    }
    awaited.add(soonest.until);
    journal.record({ type: 'wait_started', key: node.key, stage_id: node.stage.id, ...soonest });
    await waitForReset(Date.parse(soonest.until), signal);
  }
}

async function tryEachRoute(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<AttemptRecord | StageOutcome> {
  const { journal, signal } = context;
  const policy = {
    fallbacks: context.routes.of(node).fallbacks,
    cap: node.stage.maxFallbackAttempts,
  };
  let prepared = firstRoute(context, node);
  const asked = prepared.route;
  let provenance: Provenance | undefined;
  let position = { from: 0, started: 0 };
  for (;;) {
    if (signal.aborted) return { type: 'interrupted' };
    const failure = overBudget(context, node);
    if (failure) return { type: 'failed', failure };

    const start = attemptStart(journal.state, node, prepared, provenance);
    const limit = knownLimit(context, prepared);
    const skip = limit && nextFallback(policy, position, 'usage_limit') ? limit : undefined;
    if (provenance && !skip) position = { ...position, started: position.started + 1 };
    const rescues = (kind: FailureKind): boolean =>
      nextFallback(policy, position, kind) !== undefined;
    let attempt: AttemptRecord;
    if (skip) {
      attempt = skippedRecord(start, skip);
      journal.record({ type: 'attempt_ended', record: attempt });
    } else {
      const request = { node, workspace, prepared, asked, start, rescues };
      attempt = await runAttempt(context, {
        ...request,
        renderPrompt: () => renderPrompt(context, node, workspace),
      });
      learnLimit(context, prepared, attempt);
    }
    const kind = attempt.failure_kind;
    if (kind === null) return attempt;
    journal.record({ type: 'attempt_failed', id: idOf(attempt) });

    const next = nextFallback(policy, position, kind);
    if (!next) return attempt;
    const [from, to] = [prepared.name, next.fallback.name];
    const reason = attempt.error ?? kind;
    journal.record({
      type: 'fell_back',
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
    prepared = next.fallback;
    position = { ...position, from: next.index + 1 };
  }
}
