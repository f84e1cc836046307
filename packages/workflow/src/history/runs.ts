import fs from 'node:fs';
import path from 'node:path';
import { sumUsage, type Config, type Place, type Usage } from '@cli-router/core/internal';
import {
  findRunId,
  isLocked,
  listRunHeads,
  readExcerpt,
  runRoot,
  type Caution,
  type ChangeSummary,
  type CommandResult,
  type Evidence,
  type Hold,
  type NextStep,
  type RunOutcome,
  type RunStatus,
  type SavedAttempt,
  type SavedManifest,
} from '@cli-router/store/internal';
import { lastAnswer } from '../records/receipt.js';
import { readSavedHead, readSavedRun } from '../records/saved-run.js';
import { nextStepOf, outcomeOf } from '../state/outcome.js';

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

export interface RunDetails extends RunSummary {
  /** What confined its agents; `null` if nothing did. */
  readonly sandbox: string | null;
  readonly error: string | null;
  readonly answer: string | null;
  readonly question: string | null;
  readonly cautions: readonly Caution[];
  /** What the agents changed in all, without the plan file; `null` if that is not tracked. */
  readonly changes: ChangeSummary | null;
  readonly evidence: Evidence | null;
  readonly holds: readonly Hold[];
  /** The checks as they went before any edit. */
  readonly baseline: readonly CommandResult[];
  readonly next_step: NextStep | null;
  /** Set if it failed only because no provider could work. */
  readonly unavailable: NonNullable<SavedManifest['unavailable']> | null;
  readonly parent_run_id: string | null;
  readonly plan_path: string | null;
  readonly warnings: readonly string[];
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
  const { tool, exit_code, failure_kind, duration_seconds } = saved ?? {};
  // The Python release saved a tool test's one attempt at the top of its manifest.
  const toolTest =
    tool === undefined
      ? []
      : [
          {
            stage_id: tool,
            tool,
            exit_code: exit_code ?? undefined,
            failure_kind,
            duration_seconds,
          },
        ];
  const entries = fs
    .readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'));
  const summary = summarise(dir, saved);
  return {
    ...summary,
    error: textOf(saved?.error),
    answer: lastAnswer(saved ?? {}, dir),
    question: textOf(saved?.question),
    cautions: saved?.cautions ?? [],
    changes: saved?.changes ?? null,
    evidence: saved?.evidence ?? null,
    holds: saved?.holds ?? [],
    baseline: saved?.baseline ?? [],
    next_step: saved && summary.status !== 'unknown' ? nextStepOf(saved, summary.status) : null,
    unavailable: saved?.unavailable ?? null,
    parent_run_id: textOf(saved?.parent_run_id),
    plan_path: textOf(saved?.plan_path),
    warnings: saved?.warnings ?? [],
    attempts: (saved?.stages ?? toolTest).map((attempt) => ({
      ...attempt,
      stage_id: textOf(attempt.stage_id) ?? '',
      duration_seconds: numberOf(attempt.duration_seconds) ?? undefined,
    })),
    diff: textOf(saved?.diff),
    undone_at: textOf(saved?.undone_at),
    sandbox: textOf(saved?.request?.sandbox),
    branch_base: textOf(saved?.progress?.git?.branch_base),
    files: entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)).sort(),
  };
}

/** The patches that hold a run's change. One that is live or was killed has only its attempts'. */
export function diffsOf({
  dir,
  diff,
  finished_at,
  attempts,
}: Pick<RunDetails, 'dir' | 'diff' | 'finished_at' | 'attempts'>): string[] {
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
    workflow: textOf(saved?.workflow ?? saved?.command),
    exit_code: numberOf(saved?.exit_code),
    prompt: textOf(saved?.user_prompt ?? saved?.prompt) ?? '',
    started_at: textOf(saved?.started_at),
    finished_at: textOf(saved?.finished_at),
    duration_seconds: numberOf(saved?.duration_seconds),
    usage: sumUsage([saved?.usage]),
    branch: textOf(saved?.branch),
  };
}

function statusOf(dir: string, saved: SavedManifest | undefined): RunSummary['status'] {
  if (saved?.status === 'running' && !isLocked(dir)) {
    // It may have finished since we read it.
    const status = readSavedHead(dir)?.status;
    return status === undefined || status === 'running' ? 'interrupted' : status;
  }
  if (typeof saved?.status === 'string') return saved.status;
  if (typeof saved?.exit_code !== 'number') return 'unknown';
  return saved.exit_code === 0 ? 'succeeded' : 'failed';
}

/** YAML 1.1 left some text unquoted that 1.2 reads as a number, such as `1e3`. */
function textOf(value: unknown): string | null {
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : null;
}

function numberOf(value: unknown): number | null {
  return typeof value === 'number' ? value : null;
}
