import fs from 'node:fs';
import type { ReportedError } from '@cli-router/core';
import { classifyFailure, failoverDelaySeconds } from '@cli-router/policy';
import { createOutputReader, identifyProvider } from '@cli-router/providers';
import type { Launch } from '../prepare/launch.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Agent, AgentContext, AgentRequest, AgentResult } from './agent.js';
import { effectiveExit, judge } from './judge.js';
import { RetryMonitor } from './retry-monitor.js';
import { withLaunch } from './with-launch.js';

/** A program that takes its prompt as an argument or on stdin, and prints its answer. */
export const commandLineAgent: Agent = {
  run: (context, request) =>
    withLaunch(context, request, (launch) => runProcess(context, request, launch)),

  async reread(prepared, stdoutFile, continues) {
    const reader = createOutputReader(prepared.provider, { prompt: '', continues });
    let sentResult = false;
    for await (const chunk of fs.createReadStream(stdoutFile) as AsyncIterable<Buffer>) {
      for (const { type } of reader.push('stdout', chunk)) sentResult = type === 'finished';
    }
    const { answer, usage, sessionId, hasWorked, error } = reader.finish({ exitCode: 0 });
    const finished = sentResult && !error && isAgentItself(prepared, prepared.command);
    return { answer, usage, sessionId, hasWorked, finished };
  },
};

/** Starts the process, reads its output as it comes, and judges how it ended. */
async function runProcess(
  { host, folder, secrets, supervisor }: AgentContext,
  { key, prepared, prompt, output, rescues, signal, continues }: AgentRequest,
  { command, cwd, env, stdin, usageFile }: Launch,
): Promise<AgentResult> {
  const { tool } = prepared.route;
  const isAgent = isAgentItself(prepared, command);
  const patterns = tool.failurePatterns;
  const secondsOfRetries = (error: ReportedError): number | undefined => {
    const kind = classifyFailure({ exitCode: 1, error, patterns, isAgent });
    if (tool.kind !== 'provider' || !rescues(kind)) return undefined;
    return failoverDelaySeconds(
      kind,
      tool.failoverAfterSeconds ?? host.config.defaults.failoverAfterSeconds,
    );
  };
  const reader = createOutputReader(prepared.provider, {
    prompt: secrets.redact(prompt),
    continues,
  });
  const monitor = new RetryMonitor(signal, secondsOfRetries);
  const result = await supervisor
    .run({
      command,
      cwd,
      env,
      stdin,
      timeoutSeconds: tool.timeoutSeconds,
      idleTimeoutSeconds: tool.idleTimeoutSeconds,
      signal: monitor.signal,
      files: { stdout: folder.path(output.stdout), stderr: folder.path(output.stderr) },
      redactor: secrets.redactor,
      onOutput: (stream, chunk) => {
        host.onOutput?.(key, stream, chunk);
        for (const seen of reader.push(stream, chunk)) {
          if (isAgent) monitor.see(seen);
          if (seen.type === 'finished') continue;
          const [kind, text] =
            seen.type === 'activity'
              ? [seen.kind, seen.text]
              : (['retry', seen.error.message] as const);
          host.onActivity?.({ key, kind, text: secrets.redact(text) });
        }
        // It would act on a message that makes no sense without the conversation.
        if (reader.startedAfresh) monitor.stop();
      },
    })
    .finally(() => monitor.close());

  const usageText =
    usageFile && fs.existsSync(usageFile) ? fs.readFileSync(usageFile, 'utf8') : undefined;
  const reading = reader.finish({ exitCode: effectiveExit(result, monitor), usageText });
  const { error, ...report } = reading;
  const { seconds, stdoutBytes, stderrBytes } = result;
  const cancelReason: unknown = signal.reason;
  const failure = judge({ result, monitor, error, patterns, isAgent, cancelReason, env });
  return { ...report, command, seconds, stdoutBytes, stderrBytes, failure };
}

/** A wrapper script may have more to do, or to fail at, after its agent has given a result. */
function isAgentItself({ route }: PreparedRoute, [program]: readonly string[]): boolean {
  return route.tool.kind === 'provider' || identifyProvider({ program }) !== undefined;
}
