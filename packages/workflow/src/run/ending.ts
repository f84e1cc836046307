import { displayPath, RouterError } from '@cli-router/core/internal';
import { statOf } from '@cli-router/git/internal';
import { readExcerpt, type Findings } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import type { Assessment } from '../outcome/assess.js';
import type { ScheduleResult } from '../schedule/drive.js';
import type { Ending } from '../state/facts/run.js';
import { failure, interruption } from '../state/failure.js';
import { withFacts, type LaterFact } from '../state/fold.js';
import { nextStepAfter, questionOf } from '../state/outcome.js';
import type { RunState } from '../state/run-state.js';
import { KEPT_PLANS } from '../workspace/run-branch.js';
import type { OpenRun } from './context.js';

const PAUSED_EXIT_CODE = 75;
const TOOL_TEST_BYTES = 64_000;

/** Decides how the run ended, and records that. If it cannot be recorded, that is how the run ended. */
export function recordEnding(
  context: OpenRun,
  result: ScheduleResult | undefined,
  assessment: Assessment,
): RunState {
  const { journal, secrets, faults, elapsed } = context;
  const stopped = (fault: unknown): LaterFact => {
    const { error, ...rest } = endingOf(context, result, fault, assessment);
    const ending: Ending = {
      ...rest,
      error: error && secrets.redact(error),
      ...secrets.redactAll(findingsOf(journal.state, rest, assessment)),
      ...secrets.redactAll(toolTestFields(context)),
    };
    return { type: 'run_stopped', ending, seconds: elapsed() };
  };
  try {
    journal.record(stopped(faults[0]));
    return journal.state;
  } catch (error) {
    return withFacts(journal.state, [stopped(faults[0] ?? error)]);
  }
}

function endingOf(
  { host, signal, journal, folder }: OpenRun,
  result: ScheduleResult | undefined,
  fault: unknown,
  { holds = [] }: Assessment,
): Ending {
  if (fault instanceof RouterError && !host.signal?.aborted) {
    return { status: 'failed', ...failure('configuration_error', fault.message) };
  }
  const paused = { status: 'paused', exit_code: PAUSED_EXIT_CODE, failure_kind: null } as const;
  if (holds.length > 0 && !(fault instanceof RouterError))
    return { ...paused, error: `Held. ${holds.map(({ message }) => message).join(' ')}` };
  // A cancellation may have cut short the saving of its work.
  if (result?.complete && !(fault instanceof RouterError))
    return { status: 'succeeded', exit_code: 0, failure_kind: null, error: null };
  if (!result || signal.aborted) return { status: 'interrupted', ...interruption(signal.reason) };
  if (result.failure)
    return {
      status: 'failed',
      ...result.failure,
      next_step: result.next ?? result.failure.next_step,
    };
  const { branch } = journal.state;
  const question = questionOf(journal.state);
  if (question !== undefined) return { ...paused, error: `An agent asks: ${question}` };
  const stages = result.paused.map(({ stage }) => `'${stage.id}'`).join(', ');
  const plans = folder.path(KEPT_PLANS);
  const onBranch = statOf(plans)
    ? ` The plan is in ${displayPath(plans, host.cwd)}, and the work so far is on the branch`
    : ' The plan and the work so far are on the branch';
  const where = branch === null ? '' : `${onBranch} ${branch}.`;
  return {
    ...paused,
    error: `Paused for approval before ${stages}.${where}`,
  };
}

function findingsOf(
  state: RunState,
  { status, failure_kind, next_step }: Pick<Ending, 'status' | 'failure_kind' | 'next_step'>,
  { outcome = 'unverified', ...found }: Assessment,
): Findings & Pick<Ending, 'outcome'> {
  const question = questionOf(state);
  if (status === 'succeeded')
    return { ...found, outcome, next_step: nextStepAfter(outcome, state) };
  if (status === 'paused' && question === undefined)
    return { ...found, outcome: outcome === 'held' ? outcome : null, next_step: 'approve' };
  if (status === 'paused')
    return { ...found, outcome: 'needs_answer', question, next_step: 'answer' };
  const next = next_step ?? (failure_kind === 'budget_exceeded' ? 'raise_budget' : 'resume');
  return {
    ...found,
    outcome: 'failed',
    question,
    next_step: state.workflow === null ? undefined : next,
  };
}

/** The Python release gave a tool test a manifest of its own shape, whose fields we keep. */
function toolTestFields({ journal, folder }: Uses<'journal' | 'folder'>): Partial<Ending> {
  const { command, attempts, user_prompt: prompt } = journal.state;
  const [attempt] = attempts;
  if (command !== 'tools test' || !attempt) return {};
  const [stdout, stderr] = [attempt.artifacts.stdout, attempt.artifacts.stderr].map((name) =>
    name === undefined ? '' : readExcerpt(folder.path(name), TOOL_TEST_BYTES),
  );
  const { exit_code: returncode, subprocess_seconds: duration_seconds } = attempt;
  const result = { command: attempt.command, returncode, stdout, stderr, duration_seconds };
  return { tool: attempt.tool, prompt, result };
}
