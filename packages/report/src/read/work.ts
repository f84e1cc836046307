// What a task's runs have to say of it.
import { counted, oneLine } from '@cli-router/core/internal';
import type { SavedAttempt } from '@cli-router/workflow/internal';
import type { ReportCheck, ReportTask } from '../summary/model.js';
import { opening } from '../words/quantities.js';
import { answerFile, artifactFile, routeOf, type RunRecord } from './attempts.js';
import { causeIn, crashIn, withoutJson } from './cause.js';
import { changedFiles, type ChangeOptions } from './changes.js';
import { excerptOf, summaryIn } from './excerpts.js';

export interface ReadOptions {
  /** Reads the diffs, answers and check logs too, which only `renderHtml` shows. */
  readonly details?: boolean | undefined;
  /** Reads only enough for states, costs and needs: no files, and nothing of what simply landed. */
  readonly brief?: boolean | undefined;
  /** The ids of the tasks to report on, by default all. What concerns the whole backlog is left out. */
  readonly only?: readonly string[] | undefined;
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
  Pick<
    ReportTask,
    'request' | 'summary' | 'review' | 'files' | 'checks' | 'rounds' | 'attempts' | 'waits'
  >;

interface FactOptions extends ChangeOptions, Pick<ReadOptions, 'brief'> {
  readonly allowance: Allowance | undefined;
}

/** Every run counts for the route. The result is that of `last`. */
export function factsOfRuns(runs: readonly RunRecord[], options: FactOptions): RunFacts {
  const { last, allowance, brief } = options;
  // A run that goes on in a conversation is told only what is new.
  const asked = runs.findLast(({ prompt }) => prompt.startsWith('Task: ')) ?? last;
  const checks = last ? latestChecks(last) : [];
  const texts = runs.flatMap(({ attempts }) => attempts).length + checks.length;
  const bytes = allowance && Math.ceil(allowance.texts / texts);
  const routes = runs.map((run) => routeOf(run, { answerBytes: bytes, brief }));
  return {
    summary: last ? summaryOf(last) : null,
    request:
      allowance && asked && opening(asked.prompt, { lines: 60, characters: allowance.texts / 10 }),
    review: last ? reviewOf(last) : null,
    ...(last?.status === 'failed' ? failureOf(last) : failureIn(null, null)),
    files: brief ? [] : changedFiles(runs, options, allowance?.diffs),
    checks: checks.map((check) => (bytes ? { ...check, log: logOf(check, bytes) } : check)),
    rounds: Math.max(
      0,
      ...(routes.find((_, at) => runs[at] === last)?.attempts ?? []).map(({ round }) => round),
    ),
    attempts: routes.flatMap(({ attempts }) => attempts),
    waits: routes.flatMap(({ waits }) => waits),
  };
}

export function failureIn(
  failure: string | null,
  file: string | null | undefined,
  find: (file: string) => string | null = causeIn,
): FailureFacts {
  const cause = file ? find(file) : null;
  return { failure, cause, cause_file: cause === null ? null : (file ?? null) };
}

/** The end of a check's output, after its failure if that came earlier. */
function logOf({ output, passed }: ReportCheck, bytes: number): string {
  const end = excerptOf(output ?? undefined, -bytes);
  const cause = passed ? null : causeIn(output);
  const isInEnd = cause?.split('\n').every((line) => end.includes(line)) ?? true;
  return isInEnd ? end : `${cause ?? ''}\n${end}`;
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
  return checks.filter((check) => {
    // That a stage changed a file goes without saying.
    if (check.type === 'changed' && check.passed) return false;
    // Where stages share a check, one failure of it is the truth.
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
  const error = run.error && withoutJson(run.error);
  const failed = run.attempts.findLast(({ failure_kind }) => failure_kind);
  const isLast = failed === run.attempts.findLast(({ stage_id }) => stage_id === failed?.stage_id);
  if (!failed || !isLast || run.next_step === 'raise_budget') return failureIn(error, null);

  const check = failed.checks?.find(({ passed }) => !passed);
  const { round = 1, artifacts = {} } = failed;
  const rounds = round > 1 ? ` after ${counted(round, 'round')}` : '';
  if (check?.type === 'command') {
    const failure = `The check '${oneLine(check.description, 200)}' failed${rounds}.`;
    return failureIn(failure, artifactFile(run, check.output));
  }
  // What the agent said is the finding of a review, and the reason for changing nothing.
  const failure =
    check &&
    { verdict: `The reviewer did not pass it${rounds}.`, changed: 'The agent changed no file.' }[
      check.type
    ];
  if (failure) return failureIn(failure, answerFile(run, failed), (file) => summaryIn(file, 12));
  if (check) return failureIn(error, null);
  const { stderr, stdout, redacted_stderr = stderr, redacted_stdout = stdout } = artifacts;
  const found = [redacted_stderr, redacted_stdout].map((name) =>
    failureIn(error, artifactFile(run, name), crashIn),
  );
  // An error that already quotes the output needs no second copy of it.
  return found.find(({ cause }) => cause && !run.error?.includes(cause)) ?? failureIn(error, null);
}
