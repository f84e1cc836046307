import { Graph, RouterError, routeTo } from '@cli-router/core';
import type { Config, Race, Selection, Stage, Workflow } from '@cli-router/core';

/**
 * The workflow with `--race`'s tools on the last edit stage that will run.
 * @throws {RouterError} if no edit stage will, or the names make no race.
 */
export function withRace(
  workflow: Workflow,
  selection: Selection,
  names: readonly string[] | undefined,
  config: Config,
): Workflow {
  if (names === undefined) return workflow;
  if (names.length < 2)
    throw new RouterError('usage', 'A race needs two tools or more, such as claude,codex.');
  for (const cli of names) routeTo(config, { cli }, 'flag');
  const last = new Graph(workflow, selection).ordered.findLast(
    ({ stage }) => stage.access === 'edit',
  )?.stage;
  if (!last) throw new RouterError('usage', 'A race needs a stage that edits, and none would run.');
  const race: Race = { entries: names.map((cli) => ({ cli })), pick: last.race?.pick ?? 'first' };
  const stages = workflow.stages.map((stage) =>
    stage === last ? { ...stage, race, fallbacks: [] } : stage,
  );
  return { ...workflow, stages };
}

/** @throws {RouterError} if nothing could tell the stage's entries apart. */
export function requireRaceable({ id, race, access, checks }: Stage): void {
  if (!race) return;
  if (access !== 'edit')
    throw new RouterError('usage', `Stage '${id}' is read-only, and cannot race.`);
  if (!checks.some(({ type }) => type === 'command')) {
    throw new RouterError(
      'usage',
      `Stage '${id}' cannot race without a command check to judge by. Add one to its 'checks', or with --check.`,
    );
  }
}
