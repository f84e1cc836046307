import path from 'node:path';
import { sumUsage } from '@cli-router/core/internal';
import { readActivity, type RunDetails, type SavedAttempt } from '@cli-router/workflow/internal';
import type { ReportAttempt, ReportTask, RouteReason } from '../summary/model.js';
import { causeIn, withoutJson } from './cause.js';
import { excerptOf } from './excerpts.js';

/** What a summary reads of a run. Its records give this, and so does its receipt. */
export type RunRecord = Omit<RunDetails, 'files' | 'branch_base'>;

/** Every attempt of a run, those under way too, and its waits. */
export function routeOf(
  run: RunRecord,
  { answerBytes, brief }: { answerBytes: number | undefined; brief: boolean | undefined },
): Pick<ReportTask, 'attempts' | 'waits'> {
  const live = run.status === 'running';
  const hasEnded = run.finished_at !== null;
  const { running, waits } =
    brief && hasEnded ? { running: [], waits: [] } : readActivity(run.dir, { live });
  const attempts = [
    ...run.attempts.map((saved): ReportAttempt => {
      const answer = answerBytes && excerptOf(answerFile(run, saved), answerBytes);
      const rejection = saved.checks?.find(({ passed }) => !passed);
      const cause = answerBytes && causeIn(artifactFile(run, rejection?.output));
      // Its checks are under way, or were cut short.
      const isOpen =
        saved.unsettled &&
        saved.failure_kind === null &&
        !saved.question &&
        saved === run.attempts.at(-1);
      return {
        ...attemptOf(saved),
        ...(isOpen && live && { running: true }),
        ...(answer && { answer }),
        ...(cause && { cause }),
      };
    }),
    ...running.map(({ start }): ReportAttempt => ({
      ...attemptOf(start),
      running: live,
      failure_kind: live ? null : 'interrupted',
    })),
  ];
  const providerOf = (tool: string): string =>
    attempts.find((attempt) => attempt.tool === tool)?.provider ?? tool;
  return {
    attempts,
    waits: waits.map(({ tool, from, until }) => ({ provider: providerOf(tool), from, until })),
  };
}

export function artifactFile({ dir }: RunRecord, name: string | undefined): string | undefined {
  return name === undefined ? undefined : path.join(dir, path.basename(name));
}

export function answerFile(run: RunRecord, attempt: SavedAttempt | undefined): string | undefined {
  return artifactFile(run, attempt?.artifacts?.extracted);
}

function attemptOf(saved: SavedAttempt): ReportAttempt {
  return {
    stage_id: saved.stage_id,
    round: saved.round ?? 1,
    tool: saved.tool,
    provider: saved.provider ?? saved.tool,
    model: saved.model ?? null,
    effort: saved.effort ?? null,
    reason: reasonOf(saved),
    started_at: saved.started_at ?? null,
    finished_at: saved.finished_at ?? null,
    running: false,
    skipped: saved.skipped ?? false,
    // To be stopped because another was faster is no failure.
    failure_kind: saved.race === 'stopped' ? null : (saved.failure_kind ?? null),
    race: saved.race ?? null,
    error: saved.error ? withoutJson(saved.error) : null,
    asked: saved.question !== undefined,
    put_back: saved.put_back ?? [],
    usage: sumUsage([saved.usage]),
    quota: saved.quota,
    at_reserve: saved.judged_by === 'reserve' || undefined,
  };
}

function reasonOf(saved: SavedAttempt): RouteReason | null {
  const from = saved.trigger_tool ?? saved.primary_tool;
  const failure_kind = saved.trigger_failure_kind ?? saved.primary_failure_kind;
  if (from !== undefined && failure_kind) return { kind: 'fallback', from, failure_kind };
  if (saved.chosen_because) return { kind: 'chosen', because: saved.chosen_because };
  return saved.source === 'escalation' ? { kind: 'escalation' } : null;
}
