import { RouterError } from '@cli-router/core/internal';
import { lastSpawn, readManifest, type Manifest, type RunFolder } from '@cli-router/store/internal';
import { createReceipt, type Receipt } from '../records/receipt.js';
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

/** How a run that has no journal ended. */
export function receiptFromManifest({ id, dir }: Pick<RunFolder, 'id' | 'dir'>): Receipt {
  const saved = readManifest(dir);
  if (!saved) throw new RouterError('storage', `Run ${id} has no records that can be read.`);
  return createReceipt(saved.command ?? 'run', undefined, {
    run_id: id,
    run_dir: dir,
    workflow: saved.workflow ?? null,
    status: saved.status ?? 'failed',
    exit_code: saved.exit_code ?? 1,
    error: saved.error ?? null,
    branch: saved.branch ?? null,
  });
}
