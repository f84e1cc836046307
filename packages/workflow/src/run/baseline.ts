import { commandChecks } from '../checks/inspect.js';
import { isLeftOut, leftOutWarning } from '../checks/left-out.js';
import type { StageUses } from '../stage/context.js';

/** With `baseline_checks`, runs each command check once on the tree that no stage has yet edited. */
export async function runBaseline(
  context: StageUses<'secrets' | 'host' | 'graph' | 'journal' | 'signal' | 'verifier'>,
): Promise<void> {
  const { host, graph, journal, secrets, signal, verifier } = context;
  const { attempts, baseline = [] } = journal.state;
  const stages = graph.ordered.map(({ stage }) => stage);
  const isDue =
    host.config.defaults.baselineChecks &&
    stages.some(({ access }) => access === 'edit') &&
    !attempts.some(({ access }) => access === 'edit');
  const checks = commandChecks(stages).filter(
    (check) => !baseline.some(({ command }) => command === secrets.redact(check.command)),
  );
  if (!isDue || checks.length === 0) return;
  const results = await verifier.baseline(checks, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  for (const result of results ?? []) journal.record({ type: 'baseline_checked', result });
  for (const check of checks.filter((each) => isLeftOut(context, each)))
    journal.warn(leftOutWarning(secrets.redact(check.command)));
}
