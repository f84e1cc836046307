import fs from 'node:fs';
import path from 'node:path';
import {
  RouterError,
  sumUsage,
  type Config,
  type Place,
  type Usage,
} from '@cli-router/core/internal';
import {
  findRunId,
  isLocked,
  latestRuns,
  listRunHeads,
  readExcerpt,
  RunFolder,
  runRoot,
  startOfRun,
  type RunOutcome,
  type RunStatus,
  type SavedAttempt,
  type SavedManifest,
} from '@cli-router/store/internal';
import { resultsOf, type Receipt, type RunResults } from '../records/receipt.js';
import { hasRecords, readSavedHead, readSavedRun } from '../records/saved-run.js';
import { nextStepOf, outcomeOf } from '../state/manifest.js';

export interface RunSummary {
  readonly id: string;
  readonly dir: string;
  /** `unknown` for a folder with no readable records. */
  readonly status: RunStatus | 'unknown';
  /** `null` while it runs or waits for approval, and if it cannot be read. */
  readonly outcome: RunOutcome | null;
  /** The workflow's name, or `tools test`. */
  readonly workflow: string | null;
  readonly exit_code: number | null;
  readonly prompt: string;
  readonly started_at: string | null;
  readonly finished_at: string | null;
  readonly duration_seconds: number | null;
  readonly usage: Usage;
  readonly branch: string | null;
}

export interface RunDetails
  extends RunSummary, RunResults, Pick<Receipt, 'baseline' | 'next_step' | 'plan_path'> {
  readonly attempts: readonly SavedAttempt[];
  /** The artifact that holds the run's whole change. */
  readonly diff: string | null;
  /** The commit under the run's own on its branch; `null` if that is not recorded. */
  readonly branch_base: string | null;
  /** When its change was taken back out of the checkout. */
  readonly undone_at: string | null;
  /** The artifacts that are there, by name. */
  readonly files: readonly string[];
}

/** Newest first. */
export function listRuns(config: Config, place: Place, limit?: number): RunSummary[] {
  const root = runRoot(config, place);
  return listRunHeads(root, limit).map(({ id, head }) => {
    const dir = path.join(root, id);
    return summarise(dir, readSavedHead(dir, head));
  });
}

/** `id` may be a unique prefix, or `latest`. */
export function readRun(config: Config, place: Place, id = 'latest'): RunDetails {
  const root = runRoot(config, place);
  return readRunAt(path.join(root, findRunId(root, id)));
}

export function readRunAt(dir: string): RunDetails {
  const saved = readSavedRun(dir);
  const entries = fs
    .readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'));
  const summary = summarise(dir, saved);
  return {
    ...summary,
    ...resultsOf(saved ?? {}, dir),
    baseline: saved?.baseline ?? [],
    next_step: saved && summary.status !== 'unknown' ? nextStepOf(saved, summary.status) : null,
    plan_path: saved?.plan_path ?? null,
    attempts: saved?.stages ?? [],
    diff: saved?.diff ?? null,
    undone_at: saved?.undone_at ?? null,
    branch_base: saved?.progress?.git?.branch_base ?? null,
    files: entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)).sort(),
  };
}

/** The patches that hold a run's change. One that is live or was killed has only its attempts'. */
export function diffsOf(
  run: Pick<RunDetails, 'dir' | 'diff' | 'finished_at' | 'attempts'>,
): string[] {
  const { dir, diff, finished_at, attempts } = run;
  const names =
    diff !== null && finished_at !== null
      ? [diff]
      : attempts.filter(isKept).flatMap(({ artifacts }) => artifacts?.diff ?? []);
  return names
    .map((name) => path.join(dir, path.basename(name)))
    .filter((file) => fs.existsSync(file));
}

/** Whether an attempt's change is part of the run's. */
export function isKept({ restored, race_of, race }: SavedAttempt): boolean {
  return !restored && (race_of === undefined || race === 'won');
}

/** The start of an artifact as text, or with a negative count its end; empty if it is gone. */
export function readArtifact(
  { dir }: Pick<RunSummary, 'dir'>,
  name: string,
  maxBytes: number,
): string {
  const file = path.join(dir, path.basename(name));
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? readExcerpt(file, maxBytes) : '';
}

function summarise(dir: string, saved: SavedManifest | undefined): RunSummary {
  const status = statusOf(dir, saved);
  return {
    id: path.basename(dir),
    dir,
    status,
    outcome: saved && status !== 'unknown' ? outcomeOf(saved, status) : null,
    workflow: saved?.workflow ?? saved?.command ?? null,
    exit_code: saved?.exit_code ?? null,
    prompt: saved?.user_prompt ?? saved?.prompt ?? '',
    started_at: saved?.started_at ?? null,
    finished_at: saved?.finished_at ?? null,
    duration_seconds: saved?.duration_seconds ?? null,
    usage: sumUsage([saved?.usage]),
    branch: saved?.branch ?? null,
  };
}

function statusOf(dir: string, saved: SavedManifest | undefined): RunSummary['status'] {
  if (saved?.status === 'running' && !isLocked(dir)) {
    // It may have finished since we read it.
    const status = readSavedHead(dir)?.status;
    return status === undefined || status === 'running' ? 'interrupted' : status;
  }
  return saved?.status ?? 'unknown';
}

/**
 * The run that a command means when it names none: the latest that ran a workflow. One that
 * cannot be read counts, so that its refusal is heard and no older one is taken for it.
 */
function newestRun(root: string, verb: string): string {
  const newest = latestRuns(root).find(({ id, dir }) => {
    const saved = readSavedHead(dir);
    if (saved) return saved.command !== 'tools test' && saved.command !== 'ask';
    return startOfRun(id) !== undefined && hasRecords(dir);
  });
  if (!newest) throw new RouterError('usage', `There is no run to ${verb} in ${root}.`);
  return newest.id;
}

/** The folder of the run with this id or prefix, or else of the newest run. */
export function findRunFolder(
  options: Place & { readonly config: Config; readonly id?: string | undefined },
  verb: string,
): RunFolder {
  const root = runRoot(options.config, options);
  const id = options.id === undefined ? newestRun(root, verb) : findRunId(root, options.id);
  return new RunFolder(path.join(root, id));
}
