import { RouterError, sumUsage } from '@cli-router/core/internal';
import { afterProbe, isOperational, needsProbe, type Judgement } from '@cli-router/policy/internal';
import { timestamp, type AttemptRecord } from '@cli-router/store/internal';
import { sendProbe, type ProbeResult } from '../agent/send-probe.js';
import { addSeconds } from '../state/run-state.js';
import type { AskContext, AskRequest } from './ask-agent.js';

export interface ProbedRequest extends AskRequest {
  /** It is the route's second try, after a probe that was answered. */
  readonly isRetry: boolean;
}

/** The record of an attempt, judged anew by a probe if its error left the router in doubt. */
export async function withProbe(
  context: AskContext,
  request: ProbedRequest,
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
  { node: { key }, prepared, workspace, renderPrompt }: AskRequest,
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
