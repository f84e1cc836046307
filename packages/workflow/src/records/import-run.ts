import { lastSpawn, type Manifest, type RunFolder } from '@cli-router/store/internal';
import type { FirstFact } from '../state/fold.js';
import { idOf, isSameAttempt } from '../state/run-state.js';

/** The first entry for a run that has no journal. Its traces tell of attempts that a kill cut short. */
export function importFact(folder: RunFolder, manifest: Manifest): FirstFact {
  const spawns = [...new Set(manifest.request.stage_ids)]
    .flatMap((id) => lastSpawn(folder, id) ?? [])
    .map((spawn) => ({
      ...spawn,
      record: manifest.stages.find((attempt) => isSameAttempt(attempt, spawn.start)),
    }));
  return {
    type: 'run_imported',
    manifest,
    running: spawns.flatMap(({ start, artifacts, record }) => (record ? [] : { start, artifacts })),
    marks: spawns.flatMap(({ start, tree, record }) =>
      tree === undefined || record?.changes ? [] : { id: idOf(start), tree },
    ),
  };
}
