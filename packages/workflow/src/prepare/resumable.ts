import path from 'node:path';
import { oneLine, RouterError, type Place, type Stage } from '@cli-router/core/internal';
import {
  FORMAT_VERSION,
  readManifest,
  timestamp,
  type Manifest,
  type RunFolder,
  type SavedManifest,
} from '@cli-router/store/internal';
import { importFact } from '../legacy/without-journal.js';
import type { ResumeOptions } from '../options/host.js';
import { writeManifest, type SavedState } from '../records/run-journal.js';
import { readRunState } from '../records/saved-run.js';
import { applyEntry } from '../state/fold.js';
import { manifestOf } from '../state/manifest.js';
import type { RunState } from '../state/run-state.js';
import type { Secrets } from './secrets.js';

type Verb = 'resumed' | 'continued' | 'undone';

/** @throws {RouterError} if the run in this folder, whose lock we hold, cannot go on from here. */
export function readResumable(
  folder: RunFolder,
  options: Pick<ResumeOptions, 'cwd' | 'from'>,
): SavedState {
  const saved = readSavedState(folder, options, 'resumed');
  const { state, imported } = saved;
  // A router that was killed as it stopped has left `run.yaml` behind the journal.
  if (!imported && state.finished_at) writeManifest(folder, state);
  if (state.exit_code === 0 && !options.from) throw refusal(folder.id, 'resumed', 'it succeeded');
  return saved;
}

/** @throws {RouterError} if this release cannot take up the run in this folder from here. */
export function readSavedState(
  folder: RunFolder,
  { cwd }: Pick<Place, 'cwd'>,
  verb: Verb,
): SavedState {
  const refuse = (why: string): never => {
    throw refusal(folder.id, verb, why);
  };
  const state = readRunState(folder.dir);
  const saved: SavedManifest | undefined = state ? manifestOf(state) : readManifest(folder.dir);
  if (!saved) return refuse('it has no journal, and no readable manifest');
  if (saved.command === 'tools test') refuse('it was a tool test');
  if (saved.command === 'ask') refuse('it was a question; ask it again');
  if (saved.format_version === undefined) {
    if (verb === 'undone') refuse('the Python release did not track changes');
    if (saved.exit_code === 0 && verb === 'resumed') refuse('it succeeded');
    refuse('the Python release did not record which stages were asked for; use run --stages');
  }
  if (saved.format_version !== FORMAT_VERSION) refuse('a newer release of cli-router saved it');
  if (!saved.request || !saved.progress || !saved.stages)
    return refuse('its manifest is incomplete');
  // Its stages count as done, and their work is gone.
  if (saved.undone_at !== undefined && verb !== 'undone') refuse('it was undone; start a new run');
  const origin = path.resolve(folder.dir, saved.request.cwd);
  if (path.relative(origin, cwd) !== '') refuse(`it was started in ${origin}; resume it there`);
  if (state) return { state };
  const imported = importFact(folder, saved as Manifest);
  return { state: applyEntry(undefined, { ...imported, time: timestamp() }), imported };
}

/** @throws {RouterError} if what the run did can no longer be matched to today's stages. */
export function requireSameStages(
  saved: RunState,
  stages: readonly Stage[],
  secrets: Secrets,
): void {
  const { run_id, workflow, request } = saved;
  const gone = request.stage_ids.filter((id) => !stages.some((stage) => stage.id === id));
  if (gone.length > 0) {
    throw refusal(
      run_id,
      'resumed',
      `'${workflow ?? ''}' no longer has the stages ${gone.join(', ')}`,
    );
  }
  // A step's id is its position, so a step that moved would run twice, and another not at all.
  const then = new Map(request.plan?.steps.map(({ id, title }) => [id, title]));
  const now = new Map(stages.map(({ id, title = '' }) => [id, secrets.redact(title)]));
  const started = new Set(saved.attempts.map(({ stage_id }) => stage_id));
  for (const [from, title] of then) {
    if (now.get(from) === title) continue;
    const [to] = [...now].find(([id, other]) => other === title && then.get(id) !== title) ?? [];
    if (to === undefined || !(started.has(from) || started.has(to))) continue;
    throw refusal(
      run_id,
      'resumed',
      `the step '${oneLine(title, 80)}' was ${from} and is now ${to}. Give it 'id: ${from}', and any step that you added an id of its own`,
    );
  }
}

export function refusal(id: string, verb: Verb, why: string): RouterError {
  return new RouterError('usage', `Run ${id} cannot be ${verb}: ${why}.`);
}
