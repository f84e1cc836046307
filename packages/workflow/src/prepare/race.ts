import {
  RouterError,
  routeTo,
  type Config,
  type Selection,
  type Stage,
  type Workflow,
} from '@cli-router/core/internal';
import { withLastEdit } from './commands.js';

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
  return withLastEdit(workflow, selection, 'A race', ({ race }) => ({
    race: { entries: names.map((cli) => ({ cli })), pick: race?.pick ?? 'first' },
    fallbacks: [],
  }));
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
