import type { AttemptRecord } from '@cli-router/store/internal';
import { hasAnswered } from '../attempt/conversation.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { routesOf } from '../prepare/routing.js';
import type { Verdict } from '../state/facts/attempt.js';
import { failure, listFiles } from '../state/failure.js';
import { attemptsOf, type RunState } from '../state/run-state.js';
import type { Answered, StageUses } from './context.js';

/** Fails a read-only stage that changed files, unless it was probably the user who did. */
export async function requireAccessKept(
  context: StageUses<'host' | 'journal' | 'routes' | 'workspaces'>,
  answered: Answered,
): Promise<Verdict | undefined> {
  const { stage } = answered.node;
  if (stage.access !== 'read-only') return undefined;
  const changers = attemptsBehind(context.journal.state, answered).filter(
    ({ changes, restored, read_only_changes: choice }) =>
      !restored && choice !== 'keep' && changes?.files.length,
  );
  if (changers.length === 0) return undefined;
  const files = listFiles([...new Set(changers.flatMap(({ changes }) => changes?.files ?? []))]);
  if (!changers.every((attempt) => isUsersChange(context, answered, attempt))) {
    const error = `the stage is read-only, but changed ${files}`;
    return { failure: failure('check_failed', error), final: true };
  }
  context.journal.warn(
    `files changed during the read-only stage '${stage.id}', probably by you, since its CLI may not edit: ${files}`,
  );
  for (const { trees } of changers) if (trees) await context.workspaces.leaveOut(trees);
  return undefined;
}

/** Whether what changed during an attempt of a read-only stage is taken for the user's own edit. */
export function isUsersChange(
  { host, routes }: StageUses<'host' | 'routes'>,
  { node, workspace }: Pick<Answered, 'node' | 'workspace'>,
  { tool }: AttemptRecord,
): boolean {
  const isCheckout = workspace.kind === 'checkout';
  const route = routesOf(routes.of(node)).find(({ name }) => name === tool);
  return host.config.defaults.readOnlyChanges === 'warn' && isCheckout && cannotEdit(route);
}

/** Extra arguments may lift a CLI's read-only mode, in more ways than we could list. */
function cannotEdit(prepared: PreparedRoute | undefined): boolean {
  if (!prepared?.enforcesAccess) return false;
  const { tool } = prepared.route;
  return tool.kind === 'provider' && tool.extraArgs.length === 0;
}

/** An attempt and those that it stood in for: as a fallback, or as a later try by the same router. */
function attemptsBehind(state: RunState, { node, attempt }: Answered): AttemptRecord[] {
  const attempts = attemptsOf(state, node).slice(0, attempt.attempt);
  const first = attempts.findLastIndex(({ source }) => source !== 'fallback');
  const isEarlierTry = (other: AttemptRecord): boolean =>
    !hasAnswered(other) && Date.parse(other.started_at) >= Date.parse(state.opened_at);
  return attempts.filter((other, index) => index >= first || isEarlierTry(other));
}
