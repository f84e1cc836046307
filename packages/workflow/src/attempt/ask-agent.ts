import { formatMoment, oneLine, RouterError, type GraphNode } from '@cli-router/core/internal';
import { timestamp, type AttemptRecord, type AttemptStart } from '@cli-router/store/internal';
import type { AgentContext, AgentRequest, AgentResult, OutputFiles } from '../agent/agent.js';
import type { Uses } from '../context/context.js';
import { describeDropped } from '../prepare/prepared-route.js';
import type { StagePrompt } from '../prompt/render.js';
import { stopwatch } from '../records/stopwatch.js';
import { failure } from '../state/failure.js';
import { isSameAttempt } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import { blankRecord, saveAnswer, withAnswer } from './answer.js';
import { conversationAfter, converse } from './converse.js';

/** Longer arguments are cut in the records. */
const RECORDED_ARGUMENT_LENGTH = 128 * 1024;

export type AskContext = AgentContext & Uses<'journal' | 'signal' | 'spending'>;

export interface AskRequest extends Pick<AgentRequest, 'prepared' | 'wouldFallBack'> {
  readonly node: GraphNode;
  readonly workspace: Workspace;
  readonly start: AttemptStart;
  /** @throws {RouterError} if there can be no prompt. */
  readonly renderPrompt: () => Promise<StagePrompt>;
}

/** Gives one agent the prompt, and returns the record of how that ended. */
export async function askAgent(
  context: AskContext,
  request: AskRequest,
  output: OutputFiles,
): Promise<AttemptRecord> {
  const { folder, secrets, journal } = context;
  const { node, prepared } = request;
  const elapsed = stopwatch();
  const result = await folder.fill([output.stdout, output.stderr], () =>
    tryAgent(context, request, output),
  );
  const { start } =
    journal.state.running.find((attempt) => isSameAttempt(attempt.start, request.start)) ?? request;
  const blank = { ...blankRecord(start), duration_seconds: elapsed(), artifacts: output };
  if (result instanceof RouterError)
    return { ...blank, ...failure('configuration_error', secrets.redact(result.message)) };

  const warn = (text: string): void =>
    journal.warn(`stage '${node.stage.id}' on ${prepared.name}: ${text}`);
  const warnOf = (what: string, items: readonly string[] = []): void => {
    const list = oneLine([...new Set(items)].join(', '), 300);
    if (list) warn(`${what}: ${list}`);
  };
  warnOf('tool calls were denied', result.denied);
  warnOf('tasks that it left running were ended', result.unfinished);
  const { dropped = [], denial } = result;
  if (denial !== undefined) warn(denial);
  for (const hint of dropped) warn(describeDropped(hint));
  const record: AttemptRecord = {
    ...blank,
    ...Object.fromEntries(dropped.map(({ field }) => [field, null])),
    dropped: [...blank.dropped, ...dropped],
    command: result.command.map((word) => secrets.redact(word).slice(0, RECORDED_ARGUMENT_LENGTH)),
    subprocess_seconds: result.seconds,
    stdout_bytes: result.stdoutBytes,
    stderr_bytes: result.stderrBytes,
    usage: result.usage,
    quota: result.quota,
    ...(denial !== undefined && { sandbox_denial: secrets.redact(denial) }),
    paid_overage: noteOverage(context, prepared.name, result),
    ...conversationAfter(start, result, result.failure?.failure_kind),
  };
  if (result.failure)
    return { ...record, ...result.failure, error: secrets.redact(result.failure.error) || null };
  const source = { stage: node.stage, prepared, stdout: output.stdout, streamed: result.answer };
  return withAnswer(record, saveAnswer(context, source));
}

/** An error of ours means that no agent started, which is the attempt's failure and not the run's. */
async function tryAgent(
  context: AskContext,
  { node, workspace, prepared, start, wouldFallBack, renderPrompt }: AskRequest,
  output: OutputFiles,
): Promise<AgentResult | RouterError> {
  try {
    return await converse(context, {
      ...(await renderPrompt()),
      start,
      key: node.key,
      prepared,
      workspace,
      access: node.stage.access,
      output,
      wouldFallBack,
      signal: context.signal,
    });
  } catch (error) {
    if (error instanceof RouterError) return error;
    throw error;
  }
}

/** Warns if an agent's work was billed on top of a spent subscription, and gives that for its record. */
function noteOverage(
  { journal }: Uses<'journal'>,
  tool: string,
  { paidOverage }: AgentResult,
): AttemptRecord['paid_overage'] {
  if (!paidOverage) return undefined;
  const resets_at = paidOverage.resetsAt === undefined ? null : timestamp(paidOverage.resetsAt);
  const until = resets_at === null ? '' : ` until ${formatMoment(resets_at)}`;
  journal.warn(
    `the subscription of ${tool} is spent${until}, so its work is billed as paid overage`,
  );
  return { resets_at };
}
