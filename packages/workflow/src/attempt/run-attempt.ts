import { RouterError, sumUsage } from '@cli-router/core/internal';
import { headOf, type Mark } from '@cli-router/git/internal';
import { afterProbe, isOperational, needsProbe, type Judgement } from '@cli-router/policy/internal';
import {
  timestamp,
  type AttemptRecord,
  type AttemptStart,
  type RunFolder,
} from '@cli-router/store/internal';
import type { OutputFiles } from '../agent/agent.js';
import { sendProbe, type ProbeResult } from '../agent/send-probe.js';
import type { Uses } from '../context/context.js';
import { isGuarded } from '../prepare/guards.js';
import { tellsSpending } from '../prepare/prepared-route.js';
import { failure, listFiles } from '../state/failure.js';
import { addSeconds, findAttempt, idOf, type AttemptId } from '../state/run-state.js';
import { watchCheckout } from '../workspace/uncommitted-work.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Workspaces } from '../workspace/workspaces.js';
import { ANSWER_SUFFIX, withRedactedCopies } from './answer.js';
import { askAgent, type AskContext, type AttemptRequest } from './ask-agent.js';

export type AttemptContext = AskContext & ChangesContext & Uses<'budget' | 'routes'>;

/**
 * Runs one route once, records it with what it changed, and undoes that for a fallback if asked
 * to. The record is `unsettled` if the agent answered.
 */
export async function runAttempt(
  context: AttemptContext,
  request: AttemptRequest,
): Promise<AttemptRecord> {
  const { journal, folder, host, signal } = context;
  const { node, workspace, start, asked, wouldFallBack } = request;
  const { trackChanges, onFallback } = host.config.defaults;
  const id = idOf(start);
  const artifacts = reserveOutput(folder, start);
  if (journal.state.notes) journal.record({ type: 'notes_delivered', key: node.key });
  // Announced before the tree is marked: a caller may be logging its progress into that tree.
  journal.record({
    type: 'attempt_started',
    start,
    artifacts,
    asked: { cli: asked.tool.name, model: asked.model ?? null, effort: asked.effort ?? null },
  });
  const isTracked = trackChanges || node.raceOf !== undefined || isGuarded(node.stage, host.config);
  const before = isTracked ? await workspace.tree?.mark() : undefined;
  if (before) journal.record({ type: 'tree_marked', id, tree: before.tree });
  const restores = (node.stage.onFallback ?? onFallback) === 'restore';
  const wayBack = before && restores ? await checkpoint(workspace, before) : undefined;

  // The answer is recorded before git looks at the checkout again, so a kill there repeats no agent.
  const record = await watchingCheckout(context, request, async () => {
    const ended = await askAgent(context, request, artifacts);
    const judged = await withProbe(
      context,
      request,
      await failIfDenied(context, request, ended, before),
    );
    const shown = judged.artifacts.extracted
      ? judged.artifacts
      : withRedactedCopies(context, judged.artifacts);
    journal.record({ type: 'attempt_ended', record: { ...judged, artifacts: shown } });
    return judged;
  });
  warnOfUnseenCost(context, record);
  await context.workspaces.tidyAfterAgent(record, workspace);
  if (before) await recordChanges(context, workspace, record, before);
  const fallsBack = record.failure_kind !== null && wouldFallBack(record.failure_kind);
  if (wayBack && fallsBack && !signal.aborted) await undoChanges(context, workspace, id, wayBack);
  return findAttempt(journal.state, id);
}

/** Where no sandbox does, only a run that leaves the checkout alone can tell that an agent did not. */
function watchingCheckout(
  context: AttemptContext,
  { node: { stage }, workspace: { repository } }: AttemptRequest,
  ask: () => Promise<AttemptRecord>,
): Promise<AttemptRecord> {
  const { request, branch } = context.journal.state;
  const isWatched =
    !request.sandbox && stage.access === 'edit' && (branch !== null || request.in_worktree);
  return isWatched && repository ? watchCheckout(context, repository.git, stage.id, ask) : ask();
}

/** An agent that the sandbox kept from its work exits 0, and must not pass for having none to do. */
async function failIfDenied(
  { journal }: AttemptContext,
  { node: { stage }, workspace: { tree } }: AttemptRequest,
  record: AttemptRecord,
  before: Mark | undefined,
): Promise<AttemptRecord> {
  const { sandbox_denial: denial, failure_kind } = record;
  const isToEdit = stage.access === 'edit' && stage.outputFile === undefined;
  if (denial === undefined || failure_kind !== null || !isToEdit || !tree || !before) return record;
  if (journal.state.attempts.some(({ changes }) => changes?.files.length)) return record;
  if ((await tree.changesSince(before)).summary.files.length > 0) return record;
  const failed = failure('configuration_error', `it changed nothing, and ${denial}`);
  return { ...record, ...failed, unsettled: undefined };
}

/**
 * Says so if the budget misses an attempt that was cut off before it had told what it used. A tool
 * that never tells has been named at the start of the run.
 */
export function warnOfUnseenCost(
  { budget, journal, routes }: Uses<'budget' | 'journal' | 'routes'>,
  { stage_id, tool, usage, failure_kind, stdout_bytes }: AttemptRecord,
): void {
  if (budget === undefined || usage.cost_usd !== null || stdout_bytes === 0) return;
  const wasCutOff = ['timeout', 'interrupted', 'budget_exceeded'].includes(failure_kind ?? '');
  if (wasCutOff && routes.all().some((route) => route.name === tool && tellsSpending(route)))
    journal.warn(
      `the budget cannot see an attempt at stage '${stage_id}': ${tool} reported no cost`,
    );
}

function reserveOutput(folder: RunFolder, start: AttemptStart): OutputFiles {
  const { stage_id, round, source, tool } = start;
  const parts = [
    stage_id,
    round > 1 ? `round-${round}` : [],
    source === 'fallback' || start.race_of ? tool : [],
  ];
  const prefix = folder.reserve(parts.flat(), ['.stdout', '.stderr', ANSWER_SUFFIX]);
  return { stdout: `${prefix}.stdout`, stderr: `${prefix}.stderr` };
}

type ChangesContext = Uses<'folder' | 'journal'> & {
  readonly workspaces: Pick<Workspaces, 'saveDiff' | 'noteWork' | 'tidyAfterAgent'>;
};

/** Saves what changed since `before` as the attempt's diff. */
export async function recordChanges(
  { folder, journal, workspaces }: ChangesContext,
  workspace: Workspace,
  attempt: AttemptRecord,
  before: Mark,
): Promise<void> {
  const { tree } = workspace;
  if (!tree) return;
  const { change, summary: changes } = await tree.changesSince(before);
  const name = (): string => folder.nameBeside(attempt.artifacts.stdout ?? '', '.diff');
  const diff =
    changes.files.length > 0
      ? await workspaces.saveDiff(change, name, attempt.stage_id, tree)
      : undefined;
  if (diff !== undefined) await workspaces.noteWork(workspace, attempt, change);
  journal.record({ type: 'changes_recorded', id: idOf(attempt), changes, trees: change, diff });
}

/** All that is needed to restore the tree as it was at a mark. */
interface Checkpoint extends Mark {
  readonly ignored: readonly string[];
  readonly head: string | undefined;
}

async function checkpoint({ tree }: Workspace, mark: Mark): Promise<Checkpoint | undefined> {
  return tree && { ...mark, ignored: await tree.ignoredFiles(), head: await headOf(tree.git) };
}

/** Puts the tree back as it was before a failed attempt. Its diff is already saved. */
async function undoChanges(
  { journal }: Uses<'journal'>,
  { tree, shared }: Workspace,
  id: AttemptId,
  before: Checkpoint,
): Promise<void> {
  const { stage_id, tool, changes, artifacts } = findAttempt(journal.state, id);
  if (!tree || !changes?.files.length) return;
  if (shared) {
    journal.warn(`the edits of stage '${stage_id}' are kept: other stages share its tree`);
    return;
  }
  await tree.restore(before.tree, before.ignored);
  journal.record({ type: 'changes_undone', id });
  // The user's own edits of that time are among them, so they must hear of it.
  journal.warn(
    `what changed while ${tool} ran stage '${stage_id}' was undone, and is kept in ${artifacts.diff ?? ''}: ${listFiles(changes.files, 5)}`,
  );
  if ((await headOf(tree.git)) !== before.head) {
    journal.warn(`HEAD moved while ${tool} ran stage '${stage_id}', and was not moved back`);
  }
}

/** The record of an attempt, judged anew by a probe if its error left the router in doubt. */
async function withProbe(
  context: AskContext,
  request: AttemptRequest,
  record: AttemptRecord,
): Promise<AttemptRecord> {
  const { tool } = request.prepared.route;
  // A command that the user wrote, for ACP too, may do anything with a prompt.
  const isBuiltIn = tool.kind === 'provider' && tool.provider !== 'acp';
  const first = context.host.config.defaults.probe && isBuiltIn ? judgementOf(record) : undefined;
  if (!first || !needsProbe(first) || context.signal.aborted) return record;
  const probe = await probeRoute(context, request);
  if (!probe) return record;

  const { kind, judgedBy } = afterProbe(first, probe.outcome, request.isRetry);
  const answered = probe.outcome.type === 'answered';
  return {
    ...record,
    failure_kind: kind,
    judged_by: judgedBy,
    probe: { answered, error: probe.error },
    resets_at: kind === 'usage_limit' && !answered ? (probe.resetsAt ?? record.resets_at) : null,
    usage: sumUsage([record.usage, probe.usage]),
    finished_at: timestamp(),
    duration_seconds: addSeconds(record.duration_seconds, probe.seconds),
    artifacts: {
      ...record.artifacts,
      probe_stdout: probe.output.stdout,
      probe_stderr: probe.output.stderr,
    },
  };
}

function judgementOf({ failure_kind: kind, judged_by }: AttemptRecord): Judgement | undefined {
  if (kind === null || judged_by === undefined) return undefined;
  return kind === 'command_failed' || isOperational(kind)
    ? { kind, judgedBy: judged_by }
    : undefined;
}

/** `undefined` if the probe cannot be recorded, which must not cost the attempt its own record. */
async function probeRoute(
  context: AskContext,
  { node: { key }, prepared, workspace, renderPrompt }: AttemptRequest,
): Promise<ProbeResult | undefined> {
  const { host, journal, signal } = context;
  host.onActivity?.({ key, kind: 'check', text: `asking ${prepared.name} whether it works` });
  try {
    const { lookup } = await renderPrompt();
    return await sendProbe(context, { key, prepared, lookup, workspace, signal });
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    journal.warn(`${prepared.name} could not be probed. ${error.message}`);
    return undefined;
  }
}
