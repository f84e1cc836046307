import type { FailureKind, GraphNode } from '@cli-router/core/internal';
import {
  canSkip,
  firstTurn,
  nextTurn,
  type Fallbacks,
  type Turn,
  type Wait,
} from '@cli-router/policy/internal';
import type { AttemptRecord, Limit, Provenance } from '@cli-router/store/internal';
import { attemptStart, skippedKind, skippedRecord } from '../attempt/record.js';
import { runAttempt } from '../attempt/run-attempt.js';
import { preferOthers } from '../prepare/fallbacks.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { renderPrompt } from '../prompt/render.js';
import type { StageOutcome } from '../schedule/drive.js';
import { idOf, passedAttempt } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import { overBudget } from './budget.js';
import type { StageContext, StageUses } from './context.js';
import { firstRoute } from './fix-loop.js';
import { knownLimit, learnLimit } from './limits.js';
import { provenanceOf } from './provenance.js';
import { waitOrFail, type Pass } from './wait.js';

/** A stage's round, and the routes that it may take. */
interface Round extends Fallbacks<PreparedRoute> {
  readonly node: GraphNode;
  readonly workspace: Workspace;
  readonly first: PreparedRoute;
}

/** Goes down a stage's routes, waiting out limits and outages if it may, until an agent answers. */
export async function tryRoutes(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<AttemptRecord | StageOutcome> {
  const first = firstRoute(context, node);
  const listed = context.routes.fallbacksOf(first);
  const fallbacks = preferOthers(node.stage, listed, () => codersOf(context, node), context.host);
  const round = { node, workspace, first, fallbacks, cap: node.stage.maxFallbackAttempts };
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

async function tryEachRoute(context: StageContext, round: Round): Promise<Pass | StageOutcome> {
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

    const next = nextTurn(round, turn, { kind, skipped, answered: probe?.answered });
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
  const [{ node, workspace, first }, prepared] = [round, turn.route];
  const start = attemptStart(context.journal.state, node, prepared, provenance);
  const limit = knownLimit(context, prepared);
  if (limit && (canSkip(round, turn, skippedKind(limit)) || avoidsPaying(context, limit))) {
    const record = skippedRecord(start, limit);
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
    rescues: (kind: FailureKind) => nextTurn(round, turn, { kind }) !== undefined,
    renderPrompt: () =>
      (prompt ??= renderPrompt(context, { node, workspace, prepared, closing: context.closing })),
  });
  learnLimit(context, prepared, attempt);
  return attempt;
}

/** Even a run whose allowance falls short stops: nobody is there to see the bill grow. */
function avoidsPaying({ waitBudget }: StageUses<'waitBudget'>, { cause }: Limit): boolean {
  return cause === 'paid_overage' && waitBudget.allowsWaiting;
}

/** The providers whose edits a stage comes after. */
function codersOf({ graph, journal }: StageUses<'graph' | 'journal'>, node: GraphNode): string[] {
  return graph.nodes
    .filter((other) => other.stage.access === 'edit' && graph.leadsTo(other, node))
    .flatMap((other) => passedAttempt(journal.state, other) ?? [])
    .map(({ provider, tool }) => provider ?? tool);
}
