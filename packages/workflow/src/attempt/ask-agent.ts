import {
  formatMoment,
  oneLine,
  RouterError,
  type GraphNode,
  type Route,
} from '@cli-router/core/internal';
import { timestamp, type AttemptRecord, type AttemptStart } from '@cli-router/store/internal';
import type { AgentContext, AgentRequest, AgentResult, OutputFiles } from '../agent/agent.js';
import type { Uses } from '../context/context.js';
import { describeDropped } from '../prepare/prepared-route.js';
import type { StagePrompt } from '../prompt/render.js';
import { stopwatch } from '../records/stopwatch.js';
import { failure } from '../state/failure.js';
import { isSameAttempt } from '../state/run-state.js';
import { blankRecord, saveAnswer, withAnswer } from './answer.js';
import { conversationAfter, converse } from './converse.js';

/** Longer arguments are cut in the records. */
const RECORDED_ARGUMENT_LENGTH = 128 * 1024;

export type AskContext = AgentContext & Uses<'journal' | 'signal' | 'spending'>;

export interface AttemptRequest extends Pick<
  AgentRequest,
  'prepared' | 'workspace' | 'wouldFallBack'
> {
  readonly node: GraphNode;
  readonly start: AttemptStart;
  /** The route on which the stage began its round. */
  readonly asked: Route;
  /** It is the route's second try, after a probe that was answered. */
  readonly isRetry: boolean;
  /** @throws {RouterError} if there can be no prompt. */
  readonly renderPrompt: () => Promise<StagePrompt>;
}

/** Gives one agent the prompt, and returns the record of how that ended. */
export async function askAgent(
  context: AskContext,
  request: AttemptRequest,
  output: OutputFiles,
): Promise<AttemptRecord> {
  const { folder, secrets, journal, signal } = context;
  const { node, prepared } = request;
  const elapsed = stopwatch();
  const result = await folder.fill([output.stdout, output.stderr], async () => {
    const own = { key: node.key, access: node.stage.access, output, signal };
    try {
      return await converse(context, { ...request, ...(await request.renderPrompt()), ...own });
    } catch (error) {
      // An error of ours means that no agent started, which is the attempt's failure and not the run's.
      if (error instanceof RouterError) return error;
      throw error;
    }
  });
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
