import { commandChecks, runCommandCheck } from '../checks/commands.js';
import { isLeftOut, leftOutWarning } from '../checks/left-out.js';
import type { StageUses } from '../stage/context.js';

/** With `baseline_checks`, runs each command check once on the tree that no stage has yet edited. */
export async function runBaseline(
  context: StageUses<'folder' | 'secrets' | 'host' | 'graph' | 'journal' | 'signal' | 'workspaces'>,
): Promise<void> {
  const { host, graph, journal, secrets, workspaces } = context;
  const stages = graph.ordered.map(({ stage }) => stage);
  const isDue =
    host.config.defaults.baselineChecks &&
    stages.some(({ access }) => access === 'edit') &&
    !journal.state.attempts.some(({ access }) => access === 'edit');
  for (const check of isDue ? commandChecks(stages) : []) {
    const shown = secrets.redact(check.command);
    if (journal.state.baseline?.some(({ command }) => command === shown)) continue;
    const result = await runCommandCheck(context, check, workspaces.main, 'baseline');
    if (!result) return;
    journal.record({ type: 'baseline_checked', result });
    if (isLeftOut(context, check)) journal.warn(leftOutWarning(shown));
  }
}
