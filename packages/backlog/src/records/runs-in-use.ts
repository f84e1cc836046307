import type { Place } from '@cli-router/core';
import { listBacklogs } from './catalog.js';

/** The ids of the runs whose tasks may go on, or whose work is neither merged nor discarded. */
export function runsInUse(place: Pick<Place, 'cwd'>): Set<string> {
  const open = listBacklogs(place).flatMap(({ state, live }) =>
    [...state.tasks.values()].filter(
      ({ progress, work, branch }) =>
        live ||
        work !== undefined ||
        (state.branch && (progress === 'landed' || (progress !== 'merged' && branch))),
    ),
  );
  return new Set(open.flatMap(({ runs }) => runs.map(({ id }) => id)));
}
