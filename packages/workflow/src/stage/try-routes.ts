import type { FailureKind, GraphNode } from '@cli-router/core/internal';
import {
  canSkip,
  firstTurn,
  nextTurn,
  type Fallbacks,
  type Turn,
  type Wait,
} from '@cli-router/policy/internal';
import {
  timestamp,
  type AttemptRecord,
  type AttemptStart,
  type Provenance,
} from '@cli-router/store/internal';
import { blankRecord } from '../attempt/answer.js';
import { runAttempt } from '../attempt/run-attempt.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { orderRoutes } from '../prepare/route-order.js';
import { renderPrompt } from '../prompt/render.js';
import type { StageOutcome } from '../schedule/drive.js';
import {
  attemptsOf,
  idOf,
  keyOf,
  passedAttempt,
  roundOf,
  sinceStart,
  type RunState,
} from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { StageContext } from './context.js';
import { firstRoute } from './fix-loop.js';
import {
  learnLimit,
  obstacleTo,
  overBudget,
  waitOrFail,
  type Obstacle,
  type TriedRoutes,
} from './limits.js';

/** A stage's round, and the routes that it may take. */
interface Round extends Fallbacks<PreparedRoute> {
  readonly node: GraphNode;
  readonly workspace: Workspace;
  readonly first: PreparedRoute;
  readonly reason?: string | undefined;
}

/** Goes down a stage's routes, waiting out limits and outages if it may, until an agent answers. */
export async function tryRoutes(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<AttemptRecord | StageOutcome> {
  const { state } = context.journal;
  const order = orderRoutes(context, node, firstRoute(context, node), {
    coderOf(coder) {
      const attempt = passedAttempt(state, coder);
      return attempt?.provider ?? attempt?.tool;
    },
    chosen: sinceStart(state, node).findLast(
      ({ source, skipped }) => source === 'auto' && !skipped,
    ),
  });
  const round = { ...order, node, workspace, cap: node.stage.maxFallbackAttempts };
  const waits: Wait[] = [];
  for (;;) {
    const pass = await tryEachRoute(context, round);
    if ('type' in pass) return pass;
    if (pass.last.failure_kind === null) return pass.last;
    if (context.signal.aborted) return { type: 'interrupted' };
    const waited = await waitOrFail(context, node, pass, waits);
    if ('failure_kind' in waited) return { type: 'failed', failure: waited };
    waits.push(waited);
  }
}

async function tryEachRoute(
  context: StageContext,
  round: Round,
): Promise<TriedRoutes | StageOutcome> {
  const { journal, signal } = context;
  const { key, stage } = round.node;
  const attempts: AttemptRecord[] = [];
  for (let turn = firstTurn(round.first); ;) {
    if (signal.aborted) return { type: 'interrupted' };
    const failure = overBudget(context, round.node);
    if (failure) return { type: 'failed', failure };

    const last = await takeTurn(context, round, turn, provenanceOf(turn, attempts));
    const { failure_kind: kind, skipped, probe } = last;
    attempts.push(last);
    if (kind === null) return { attempts, last };
    journal.record({ type: 'attempt_failed', id: idOf(last) });

    if (kind === 'budget_exceeded') {
      const spent = overBudget(context, round.node, 'during');
      if (spent) return { type: 'failed', failure: spent };
      // Its CLI stopped at a cap that it reckons by other prices than ours.
      if (last.usage.cost_usd !== null && last.usage.cost_source !== 'reported') continue;
    }

    const { unattended } = context.host;
    const next = nextTurn(round, turn, { kind, skipped, answered: probe?.answered, unattended });
    if (!next) return { attempts, last };
    if (next.type !== 'retry') {
      const move = { from: turn.route.name, to: next.route.name, reason: last.error ?? kind };
      journal.record({ type: 'fell_back', key, stage_id: stage.id, failure_kind: kind, ...move });
    }
    turn = next;
  }
}

async function takeTurn(
  context: StageContext,
  round: Round,
  turn: Turn<PreparedRoute>,
  provenance: Provenance | undefined,
): Promise<AttemptRecord> {
  const { node, workspace, first, reason } = round;
  const prepared = turn.route;
  const start = {
    ...attemptStart(context.journal.state, node, prepared, provenance),
    chosen_because: prepared === first ? reason : undefined,
  };
  const obstacle = obstacleTo(context, prepared);
  if (obstacle && (obstacle.isBinding || canSkip(round, turn, obstacle.kind))) {
    const record = skippedRecord(start, obstacle);
    context.journal.record({ type: 'attempt_ended', record });
    return record;
  }
  let prompt: ReturnType<typeof renderPrompt> | undefined;
  const attempt = await runAttempt(context, {
    node,
    workspace,
    prepared,
    start,
    asked: first.route,
    isRetry: turn.type === 'retry',
    wouldFallBack: (kind: FailureKind) => nextTurn(round, turn, { kind }) !== undefined,
    renderPrompt: () =>
      (prompt ??= renderPrompt(context, { node, workspace, prepared, closing: context.closing })),
  });
  learnLimit(context, prepared, attempt);
  return attempt;
}

/** How a stage came to a fallback, from the attempts `before` it on the same way down its routes. */
function provenanceOf(
  { route, isFallback, started }: Turn<PreparedRoute>,
  before: readonly AttemptRecord[],
): Provenance | undefined {
  const primary = before[0];
  const trigger = before.at(-1);
  if (!isFallback || !primary?.failure_kind || !trigger?.failure_kind) return undefined;
  return {
    primary_tool: primary.tool,
    primary_failure_kind: primary.failure_kind,
    trigger_tool: trigger.tool,
    trigger_failure_kind: trigger.failure_kind,
    fallback_tool: route.name,
    fallback_reason: 'allowed_failure_kind',
    fallback_attempt: started + 1,
  };
}

function attemptStart(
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

function skippedRecord(start: AttemptStart, obstacle: Obstacle): AttemptRecord {
  return {
    ...blankRecord(start),
    exit_code: 1,
    failure_kind: obstacle.kind,
    judged_by: obstacle.judgedBy,
    error: `not started: ${obstacle.reason}`,
    resets_at: obstacle.kind === 'usage_limit' ? obstacle.resetsAt : null,
    skipped: true,
  };
}
