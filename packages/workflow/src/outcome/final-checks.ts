import type { GraphNode } from '@cli-router/core/internal';
import { areStored, changedPaths } from '@cli-router/git/internal';
import type { AttemptRecord, Caution } from '@cli-router/store/internal';
import { commandChecks, runCommandCheck, type CommandCheck } from '../checks/commands.js';
import { isLeftOut } from '../checks/left-out.js';
import type { Uses } from '../context/context.js';
import { passedAttempt } from '../state/run-state.js';
import { answerFiles } from '../workspace/answer-files.js';
import { type ChangeContext, type RunChange } from './run-change.js';

export type FinalChecksContext = ChangeContext & Uses<'folder' | 'secrets' | 'host' | 'signal'>;

/**
 * Whether every command check of a run that succeeded has passed on the final tree. Where only some
 * have seen it, as when each step of a plan has its own, `baseline_checks` lets the others run again.
 */
export async function checkFinalTree(
  context: FinalChecksContext,
  change: RunChange | undefined,
): Promise<{ verified: boolean; cautions: Caution[] }> {
  const { graph, host, workspaces } = context;
  const checksOf = (nodes: readonly GraphNode[]): CommandCheck[] =>
    commandChecks(nodes.map(({ stage }) => stage)).filter((check) => !isLeftOut(context, check));
  const current: GraphNode[] = [];
  for (const node of graph.nodes) {
    if (checksOf([node]).length > 0 && (await sawFinalTree(context, node, change)))
      current.push(node);
  }
  const seen = new Set(checksOf(current).map(({ command }) => command));
  const stale = checksOf(graph.nodes).filter(({ command }) => !seen.has(command));
  if (seen.size === 0 || (stale.length > 0 && !host.config.defaults.baselineChecks))
    return { verified: false, cautions: [] };

  const cautions: Caution[] = [];
  for (const check of stale) {
    const result = await runCommandCheck(context, check, workspaces.main, 'final');
    if (!result) return { verified: false, cautions };
    const message = `The check '${result.command}' passed earlier, and fails on the final tree; see ${result.output}`;
    if (!result.passed) cautions.push({ code: 'check_broken', message, command: result.command });
  }
  return { verified: cautions.length === 0, cautions };
}

async function sawFinalTree(
  context: FinalChecksContext,
  node: GraphNode,
  change: RunChange | undefined,
): Promise<boolean> {
  const { state } = context.journal;
  const attempt = passedAttempt(state, node);
  // A resume may have been given other checks than those with which the stage passed.
  const ran = new Set(
    attempt?.checks?.flatMap(({ type, description }) => (type === 'command' ? description : [])),
  );
  const hasRun = ({ command }: CommandCheck): boolean => ran.has(context.secrets.redact(command));
  if (!attempt || !commandChecks([node.stage]).every(hasRun)) return false;
  const from = attempt.checked_tree;
  if (!change || from === undefined) return isAfterEveryEdit(attempt, state.attempts);
  // A run that has succeeded once no longer holds it.
  if (from !== change.to && !(await areStored(change.git, [from]))) return false;
  const ignored = new Set(answerFiles(context));
  return (await changedPaths(change.git, { from, to: change.to })).every((file) =>
    ignored.has(file),
  );
}

/** Where changes are not tracked, every edit stage is taken to have changed files. */
function isAfterEveryEdit(attempt: AttemptRecord, all: readonly AttemptRecord[]): boolean {
  const at = all.indexOf(attempt);
  return all.every(
    ({ access, skipped, stage_id, finished_at }, index) =>
      access !== 'edit' ||
      skipped === true ||
      index === at ||
      (index < at && (stage_id === attempt.stage_id || finished_at <= attempt.started_at)),
  );
}
