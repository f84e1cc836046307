import type { Usage } from '@cli-router/core/internal';
import {
  failedProbe,
  isOperational,
  judgeFailure,
  type ProbeOutcome,
} from '@cli-router/policy/internal';
import { PROBE_PROMPT } from '@cli-router/providers/internal';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { AgentContext, AgentRequest, AgentResult, OutputFiles } from './agent.js';
import { runAgent } from './run-agent.js';

const TIME_LIMIT_SECONDS = 30;

/** The route to probe, which is a built-in provider's, and where its attempts run. */
export type ProbeTarget = Pick<
  AgentRequest,
  'key' | 'prepared' | 'lookup' | 'workspace' | 'signal'
>;

export interface ProbeResult {
  readonly outcome: ProbeOutcome;
  /** Redacted; `null` if it was answered. */
  readonly error: string | null;
  /** When the limit that it ran into ends, if it was told. */
  readonly resetsAt: string | null;
  readonly usage: Usage;
  readonly seconds: number;
  readonly output: OutputFiles;
}

/** Sends a provider the cheapest prompt that there is, to learn whether it works. This is billed. */
export async function sendProbe(context: AgentContext, request: ProbeTarget): Promise<ProbeResult> {
  const { folder, host, secrets } = context;
  const prefix = folder.reserve([request.key, 'probe'], ['.stdout', '.stderr']);
  const output = { stdout: `${prefix}.stdout`, stderr: `${prefix}.stderr` };
  const prepared = withProbeLimits(request.prepared);
  // Its "OK" is no part of the stage's output.
  const quiet = { ...context, host: { ...host, onOutput: undefined, onActivity: undefined } };
  const result = await folder.fill([output.stdout, output.stderr], () =>
    runAgent(quiet, {
      ...request,
      prepared,
      output,
      prompt: PROBE_PROMPT,
      access: 'read-only',
      isProbe: true,
      wouldFallBack: () => true,
    }),
  );
  const { usage, seconds, answer } = result;
  // On a busy machine, a slow CLI may have its reply and still not exit in time.
  const failure = answer && result.failure?.failure_kind === 'timeout' ? undefined : result.failure;
  return {
    outcome: outcomeOf({ ...result, failure }),
    error: failure ? secrets.redact(failure.error) || `exit code ${failure.exit_code}` : null,
    resetsAt: failure?.resets_at ?? null,
    usage,
    seconds,
    output,
  };
}

/** One failed request is the evidence that was sought, so no retry is waited for. */
function withProbeLimits(prepared: PreparedRoute): PreparedRoute {
  const limits = {
    timeoutSeconds: TIME_LIMIT_SECONDS,
    idleTimeoutSeconds: undefined,
    failoverAfterSeconds: 0,
  };
  return { ...prepared, route: { ...prepared.route, tool: { ...prepared.route.tool, ...limits } } };
}

function outcomeOf({ failure, flagsRefused }: AgentResult): ProbeOutcome {
  if (!failure) return { type: 'answered' };
  const { failure_kind: kind, exit_code: exitCode, error: message } = failure;
  if (isOperational(kind) || kind === 'unsupported_model') return { type: 'failed', kind };
  // Any other kind is the router's own: the probe did not start, or was interrupted.
  if (kind !== 'command_failed' || flagsRefused) return { type: 'refused' };
  return failedProbe({ ...judgeFailure({ exitCode, error: { message }, patterns: [] }), kind });
}
