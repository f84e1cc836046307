import type { Place } from '@cli-router/core/internal';
import { listBacklogs } from './catalog.js';

/**
 * The ids of the runs whose tasks may go on, or whose work is neither merged nor discarded.
 * `undefined` if a backlog cannot be read, since any task's run may then be needed.
 */
export function runsInUse(place: Pick<Place, 'cwd'>): Set<string> | undefined {
  const damaged: string[] = [];
  const backlogs = listBacklogs(place, (_, id) => damaged.push(id));
  if (damaged.length > 0) return undefined;
  const open = backlogs.flatMap(({ state, live }) =>
    [...state.tasks.values()].filter(
      ({ progress, work, branch, reworks }) =>
        live ||
        (work ?? reworks) !== undefined ||
        (state.branch && (progress === 'landed' || (progress !== 'merged' && branch))),
    ),
  );
  return new Set(open.flatMap(({ runs }) => runs.map(({ id }) => id)));
}
