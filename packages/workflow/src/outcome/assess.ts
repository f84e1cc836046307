// What a run has come to, judged while its tree is still there.
import path from 'node:path';
import { areStored, changedPaths } from '@cli-router/git/internal';
import type {
  AttemptRecord,
  Caution,
  ChangeSummary,
  Evidence,
  Findings,
  RunOutcome,
} from '@cli-router/store/internal';
import { testsChangedReason } from '../checks/answer-lines.js';
import { commandChecks, type CommandCheck } from '../checks/inspect.js';
import { isLeftOut } from '../checks/left-out.js';
import type { Uses } from '../context/context.js';
import { addSeconds, passedAttempt } from '../state/run-state.js';
import { holdsOf } from '../verify/holds.js';
import { judgeEvidence } from '../verify/judge-evidence.js';
import type { RunVerifier } from '../verify/run-verifier.js';
import { answerFiles } from '../workspace/workspaces.js';
import { attemptCautions, changeCautions } from './cautions.js';
import { runChange, type ChangeContext, type RunChange } from './run-change.js';

export type AssessContext = ChangeContext &
  Uses<'folder' | 'secrets' | 'host' | 'signal' | 'routes'> & { readonly verifier: RunVerifier };

export interface Assessment extends Pick<Findings, 'cautions' | 'changes' | 'evidence' | 'holds'> {
  /** Only for a run whose every stage passed. */
  readonly outcome?: RunOutcome;
}

export async function assess(context: AssessContext, isComplete: boolean): Promise<Assessment> {
  const { journal, graph, verifier, workspaces } = context;
  const edits = journal.state.attempts.filter(({ access }) => access === 'edit');
  const ofAttempts = attemptCautions(context);
  if (edits.length === 0)
    return { cautions: ofAttempts, ...(isComplete && { outcome: 'answered' }) };

  const change = await runChange(context, workspaces.main);
  const changes = change && agentsPart(context, change, edits);
  const unproven = async (): Promise<Caution[]> => [
    ...(await changeCautions(context, change)),
    ...ofAttempts,
  ];
  if (!isComplete) {
    const last = journal.state.attempts.findLast(({ evidence }) => evidence);
    const evidence =
      last?.evidence && (await sawFinalTree(context, last, change))
        ? withCostOf(journal.state.attempts, last.evidence)
        : undefined;
    return { changes, evidence, cautions: await unproven() };
  }
  if (changes?.files.length === 0)
    return { outcome: 'no_change', changes, cautions: await unproven() };

  const passed = new Set(graph.nodes.map((node) => passedAttempt(journal.state, node)));
  const checked = journal.state.attempts.filter((attempt) => passed.has(attempt));
  const { evidence, broken = [] } = await finalEvidence(context, change, checked);
  // An edit after the last check must not lift a hold.
  const latest = evidence ?? checked.findLast((attempt) => attempt.evidence)?.evidence;
  const isAccepted =
    journal.state.accepted !== undefined && journal.state.accepted.tree === latest?.tree;
  const found = latest && !isAccepted ? holdsOf(latest) : [];
  const holds =
    latest && found.length > 0 ? holdsOf(latest, verifier.lastSaid(edits, testsChangedReason)) : [];
  if (!evidence) {
    const cautions = [...broken, ...(await unproven())];
    return holds.length > 0
      ? { outcome: 'held', evidence: latest, holds, changes, cautions }
      : { outcome: 'unverified', changes, cautions };
  }
  const { outcome, cautions } = judgeEvidence(evidence, holds);
  return { outcome, evidence, holds, changes, cautions: [...cautions, ...ofAttempts] };
}

/**
 * The evidence of all the run's command checks on its final tree, if they pass there. Where only some
 * have seen that tree, as when each step of a plan has its own, `baseline_checks` lets all run again.
 */
async function finalEvidence(
  context: AssessContext,
  change: RunChange | undefined,
  checked: readonly AttemptRecord[],
): Promise<{ evidence?: Evidence | undefined; broken?: Caution[] }> {
  const { graph, host, folder, secrets, signal, verifier, workspaces } = context;
  const checks = commandChecks(graph.nodes.map(({ stage }) => stage)).filter(
    (check) => !isLeftOut(context, check),
  );
  const hasRun = (attempt: AttemptRecord, { command }: CommandCheck): boolean =>
    attempt.checks?.some(({ description }) => description === secrets.redact(command)) ?? false;
  const current: AttemptRecord[] = [];
  for (const attempt of checked) {
    const hasVerdict =
      attempt.evidence !== undefined || checks.some((check) => hasRun(attempt, check));
    if (hasVerdict && (await sawFinalTree(context, attempt, change))) current.push(attempt);
  }
  const whole = current.findLast((attempt) => checks.every((check) => hasRun(attempt, check)));
  if (whole?.evidence)
    return { evidence: withCostOf(context.journal.state.attempts, whole.evidence) };
  const seen = checks.filter((check) => current.some((attempt) => hasRun(attempt, check)));
  if (seen.length === 0 || (seen.length < checks.length && !host.config.defaults.baselineChecks))
    return {};

  const verification = await verifier
    .verify(workspaces.main, {
      key: graph.ordered.at(-1)?.key ?? '',
      checks,
      signal,
      nameLog: (_, trial) => folder.name(trial ? ['final', trial] : ['final'], '.log'),
    })
    .catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
  if (!verification) return {};
  const failed = verification.results.find(({ passed }) => !passed);
  if (!failed)
    return {
      evidence: withCostOf(
        [...context.journal.state.attempts, verification],
        verification.evidence,
      ),
    };
  const { description: command, output } = failed;
  const message = `The check '${command}' passed earlier, and fails on the final tree; see ${path.basename(output)}`;
  return { broken: [{ code: 'check_broken', message, command }] };
}

/** The last round may have found all its verdicts known, thanks to the rounds before it. */
function withCostOf(
  all: readonly { readonly evidence?: Evidence | undefined }[],
  evidence: Evidence,
): Evidence {
  const total = (field: 'check_runs' | 'seconds'): number =>
    all.reduce((sum, each) => addSeconds(sum, each.evidence?.[field] ?? 0), 0);
  return { ...evidence, check_runs: total('check_runs'), seconds: total('seconds') };
}

async function sawFinalTree(
  context: AssessContext,
  attempt: AttemptRecord,
  change: RunChange | undefined,
): Promise<boolean> {
  const from = attempt.checked_tree;
  if (!change || from === undefined)
    return isAfterEveryEdit(attempt, context.journal.state.attempts);
  // A run that has succeeded once no longer holds that tree.
  if (from !== change.to && !(await areStored(change.git, [from]))) return false;
  const ignored = new Set(answerFiles(context));
  return (await changedPaths(change.git, { from, to: change.to })).every((file) =>
    ignored.has(file),
  );
}

/** Where changes are not tracked, every edit stage is taken to have changed files. */
function isAfterEveryEdit(attempt: AttemptRecord, all: readonly AttemptRecord[]): boolean {
  const at = all.indexOf(attempt);
  return all.every(
    ({ access, skipped, stage_id, finished_at }, index) =>
      access !== 'edit' ||
      skipped === true ||
      index === at ||
      (index < at && (stage_id === attempt.stage_id || finished_at <= attempt.started_at)),
  );
}

/** What a check wrote, such as a coverage report, is not work that an agent did. */
function agentsPart(
  { workspaces }: AssessContext,
  change: RunChange,
  edits: readonly AttemptRecord[],
): ChangeSummary {
  const isKnown = edits.every(({ changes, skipped }) => changes ?? skipped);
  const touched = new Set(
    edits.flatMap(({ changes, output_file: file }) => [
      ...(changes?.files ?? []),
      file && workspaces.pathInTree(file),
    ]),
  );
  const files = change.files.filter(({ path }) => !isKnown || touched.has(path));
  return {
    files: files.map(({ path }) => path),
    insertions: files.reduce((sum, { insertions }) => sum + insertions, 0),
    deletions: files.reduce((sum, { deletions }) => sum + deletions, 0),
  };
}
