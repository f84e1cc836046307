import type { RunDetails } from '@cli-router/workflow/internal';
import type { ReportCheck, ReportTask } from '../model/task.js';
import type { Allowance } from './allowance.js';
import { answerFile, artifactFile, routeOf } from './attempts.js';
import { changedFiles } from './changes.js';
import { causeIn, excerptOf, summaryIn } from './excerpts.js';

/** What a task's runs have to say of it. */
export type Work = Pick<
  ReportTask,
  'summary' | 'cause' | 'files' | 'checks' | 'rounds' | 'attempts' | 'waits'
>;

/** Every run counts for the route. The result is the last one's. */
export function workOf(
  runs: readonly RunDetails[],
  { allowance, leaveOut }: { allowance: Allowance | undefined; leaveOut: readonly string[] },
): Work {
  const last = runs.at(-1);
  const checks = last ? latestChecks(last) : [];
  const texts = runs.flatMap(({ attempts }) => attempts).length + checks.length;
  const bytes = allowance && Math.ceil(allowance.texts / texts);
  const routes = runs.map((run) => routeOf(run, bytes));
  return {
    summary: last ? summaryOf(last) : null,
    cause: last?.status === 'failed' ? causeOf(last) : null,
    files: last ? changedFiles(last, { leaveOut, diffBytes: allowance?.diffs }) : [],
    checks: checks.map(({ file, ...check }) =>
      bytes ? { ...check, log: excerptOf(file, -bytes) } : check,
    ),
    rounds: Math.max(0, ...(routes.at(-1)?.attempts ?? []).map(({ round }) => round)),
    attempts: routes.flatMap(({ attempts }) => attempts),
    waits: routes.flatMap(({ waits }) => waits),
  };
}

/** The checks of each stage's last answer. */
function latestChecks(run: RunDetails): (ReportCheck & { file: string | undefined })[] {
  const byStage = new Map(
    run.attempts.flatMap(({ race_of, key, stage_id, checks }) =>
      checks ? [[race_of ?? key ?? stage_id, checks] as const] : [],
    ),
  );
  return [...byStage.values()]
    .flat()
    .map(({ description, passed, problem = null, output }) =>
      run.cautions.some(({ command }) => command === description)
        ? { description, passed: false, problem: 'a later stage broke it', file: undefined }
        : { description, passed, problem, file: artifactFile(run, output) },
    );
}

/** A reviewer has the last word, but the coder can say what was done. */
function summaryOf(run: RunDetails): string | null {
  const answered = run.attempts.filter(({ artifacts }) => artifacts?.extracted);
  const author = answered.findLast(({ access }) => access === 'edit') ?? answered.at(-1);
  return summaryIn(answerFile(run, author));
}

function causeOf(run: RunDetails): string | null {
  const failed = run.attempts.findLast(({ failure_kind }) => failure_kind);
  if (!failed || run.attempts.findLast(({ stage_id }) => stage_id === failed.stage_id) !== failed)
    return null;
  const check = failed.checks?.find(({ passed }) => !passed);
  const { stdout, stderr } = failed.artifacts ?? {};
  const sources = check ? [check.output] : [stderr, stdout];
  return sources.reduce<string | null>(
    (cause, name) => cause ?? causeIn(artifactFile(run, name)),
    null,
  );
}
