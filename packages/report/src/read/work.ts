// What a task's runs have to say of it.
import { counted, oneLine } from '@cli-router/core/internal';
import type { SavedAttempt } from '@cli-router/workflow/internal';
import type { ReportCheck, ReportTask } from '../summary/model.js';
import { answerFile, artifactFile, routeOf, type RunRecord } from './attempts.js';
import { changedFiles } from './changes.js';
import { causeIn, excerptOf, summaryIn } from './excerpts.js';

export interface ReadOptions {
  /** Reads the diffs, answers and check logs too, which only `renderHtml` shows. */
  readonly details?: boolean | undefined;
  /** Reads only enough for states, costs and needs: no files, and nothing of what simply landed. */
  readonly brief?: boolean | undefined;
  /** The ids of the tasks to report on, by default all. What concerns the whole backlog is left out. */
  readonly only?: readonly string[] | undefined;
  /** The folder in which the user would type the report's commands. */
  readonly here?: string | undefined;
}

/** How many bytes of each kind a task may bring into the page. */
export interface Allowance {
  readonly diffs: number;
  /** Its answers and check logs together. */
  readonly texts: number;
}

const PAGE = { diffs: 4_500_000, texts: 2_000_000 };
const ONE_TASK = { diffs: 1_000_000, texts: 400_000 };

/** Shares out the page, so that it opens at once however many tasks there are. */
export function allowanceFor(tasks: number): Allowance {
  const share = (kind: keyof Allowance): number =>
    Math.min(Math.floor(PAGE[kind] / tasks), ONE_TASK[kind]);
  return { diffs: share('diffs'), texts: share('texts') };
}

type FailureFacts = Pick<ReportTask, 'failure' | 'cause' | 'cause_file'>;
type RunFacts = FailureFacts &
  Pick<ReportTask, 'summary' | 'review' | 'files' | 'checks' | 'rounds' | 'attempts' | 'waits'>;

interface WorkOptions extends Pick<ReadOptions, 'brief'> {
  readonly allowance: Allowance | undefined;
  readonly leaveOut: readonly string[];
}

/** Every run counts for the route. The result is the last one's. */
export function workOf(
  runs: readonly RunRecord[],
  { allowance, leaveOut, brief }: WorkOptions,
): RunFacts {
  const last = runs.at(-1);
  const checks = last ? latestChecks(last) : [];
  const texts = runs.flatMap(({ attempts }) => attempts).length + checks.length;
  const bytes = allowance && Math.ceil(allowance.texts / texts);
  const routes = runs.map((run) => routeOf(run, { answerBytes: bytes, brief }));
  return {
    summary: last ? summaryOf(last) : null,
    review: last ? reviewOf(last) : null,
    ...(last?.status === 'failed' ? failureOf(last) : failureIn(null, null)),
    files: last && !brief ? changedFiles(last, { leaveOut, diffBytes: allowance?.diffs }) : [],
    checks: checks.map((check) =>
      bytes ? { ...check, log: excerptOf(check.output ?? undefined, -bytes) } : check,
    ),
    rounds: Math.max(0, ...(routes.at(-1)?.attempts ?? []).map(({ round }) => round)),
    attempts: routes.flatMap(({ attempts }) => attempts),
    waits: routes.flatMap(({ waits }) => waits),
  };
}

export function failureIn(failure: string | null, file: string | null | undefined): FailureFacts {
  const cause = causeIn(file);
  return { failure, cause, cause_file: cause === null ? null : (file ?? null) };
}

/** Each check as it last went. Those of an earlier attempt, or of a race's loser, saw other code. */
function latestChecks(run: RunRecord): ReportCheck[] {
  const stageOf = ({ race_of, key, stage_id }: SavedAttempt): string => race_of ?? key ?? stage_id;
  const winners = run.attempts.filter(({ race }) => race === 'won');
  const last = new Map<string, SavedAttempt>();
  for (const attempt of run.attempts) {
    const stage = stageOf(attempt);
    const winner = winners.find((won) => stageOf(won) === stage && won.round === attempt.round);
    last.set(stage, winner ?? attempt);
  }
  const checks = [...last.values()].flatMap(({ stage_id, checks = [] }) =>
    checks.map(({ type, description, passed, problem = null, output }): ReportCheck => {
      const wasBroken = run.cautions.some(({ command }) => command === description);
      return {
        stage_id,
        type,
        description,
        passed: passed && !wasBroken,
        problem: wasBroken ? 'a later stage broke it' : problem,
        failed_before: run.baseline.some((one) => one.command === description && !one.passed),
        output: wasBroken ? null : (artifactFile(run, output) ?? null),
      };
    }),
  );
  // Where stages share a check, one failure of it is the truth.
  return checks.filter((check) => {
    const same = checks.filter(({ description }) => description === check.description);
    return check === (same.findLast(({ passed }) => !passed) ?? same.at(-1));
  });
}

/** A reviewer has the last word, but the coder can say what was done. */
function summaryOf(run: RunRecord): string | null {
  const answered = run.attempts.filter(({ artifacts }) => artifacts?.extracted);
  const author = answered.findLast(({ access }) => access === 'edit') ?? answered.at(-1);
  return summaryIn(answerFile(run, author));
}

/** The answer of a read-only stage that came after the last edit, and so saw the work. */
function reviewOf(run: RunRecord): string | null {
  const answered = run.attempts.filter(({ artifacts }) => artifacts?.extracted);
  const last = answered.at(-1);
  const isReview = last?.access === 'read-only' && answered.some(({ access }) => access === 'edit');
  return isReview ? summaryIn(answerFile(run, last)) : null;
}

function failureOf(run: RunRecord): FailureFacts {
  const failed = run.attempts.findLast(({ failure_kind }) => failure_kind);
  const isLast = failed === run.attempts.findLast(({ stage_id }) => stage_id === failed?.stage_id);
  if (!failed || !isLast) return failureIn(run.error, null);
  const check = failed.checks?.find(({ passed }) => !passed);
  if (check?.type === 'command' && run.next_step !== 'raise_budget') {
    const rounds = (failed.round ?? 1) > 1 ? ` after ${counted(failed.round ?? 1, 'round')}` : '';
    const failure = `The check '${oneLine(check.description, 200)}' failed${rounds}.`;
    return failureIn(failure, artifactFile(run, check.output));
  }
  const { stdout, stderr } = failed.artifacts ?? {};
  const found = (check ? [check.output] : [stderr, stdout]).map((name) =>
    failureIn(run.error, artifactFile(run, name)),
  );
  return found.find(({ cause }) => cause !== null) ?? failureIn(run.error, null);
}
