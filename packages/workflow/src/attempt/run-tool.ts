import fs from 'node:fs';
import type { FailureKind, GraphNode, ReportedError } from '@cli-router/core';
import type { ProcessResult } from '@cli-router/engine';
import { classifyFailure, failoverDelaySeconds } from '@cli-router/policy';
import { createOutputReader, identifyProvider, type Reading } from '@cli-router/providers';
import type { Leg } from '../prepare/leg.js';
import type { Run } from '../run/run.js';
import { effectiveExit, judge } from './judge.js';
import type { Launch } from './launch.js';
import { Watch } from './watch.js';

export interface ToolRequest {
  readonly leg: Leg;
  readonly launch: Launch;
  readonly prompt: string;
  readonly prefix: string;
  readonly rescues: (kind: FailureKind) => boolean;
}

/** Starts the process, reads its output as it comes, and judges how it ended. */
export async function runTool(
  run: Run,
  { key }: GraphNode,
  { leg, launch, prompt, prefix, rescues }: ToolRequest,
): Promise<{ result: ProcessResult; reading: Reading; failed: ReturnType<typeof judge> }> {
  const { host, folder, secrets } = run;
  const { tool } = leg.route;
  // A wrapper script may have more to do, or to fail at, after its agent has given a result.
  const isAgent = tool.kind === 'provider' || !!identifyProvider({ program: launch.command[0] });
  const patterns = tool.failurePatterns;
  const patience = (error: ReportedError): number | undefined => {
    const kind = classifyFailure({ exitCode: 1, error, patterns, isAgent });
    if (tool.kind !== 'provider' || !rescues(kind)) return undefined;
    return failoverDelaySeconds(
      kind,
      tool.failoverAfterSeconds ?? host.config.defaults.failoverAfterSeconds,
    );
  };
  const reader = createOutputReader(leg.provider, { prompt: secrets.redact(prompt) });
  const watch = new Watch(run.signal, patience);
  const { command, cwd, env, stdin, usageFile } = launch;
  const result = await run.supervisor
    .run({
      command,
      cwd,
      env,
      stdin,
      timeoutSeconds: tool.timeoutSeconds,
      idleTimeoutSeconds: tool.idleTimeoutSeconds,
      signal: watch.signal,
      files: { stdout: folder.path(`${prefix}.stdout`), stderr: folder.path(`${prefix}.stderr`) },
      redactor: secrets.redactor,
      onOutput: (stream, chunk) => {
        host.onOutput?.(key, stream, chunk);
        for (const signal of reader.push(stream, chunk)) {
          if (isAgent) watch.see(signal);
          if (signal.type === 'finished') continue;
          const [kind, text] =
            signal.type === 'activity'
              ? [signal.kind, signal.text]
              : (['retry', signal.error.message] as const);
          host.onActivity?.({ key, kind, text: secrets.redact(text) });
        }
      },
    })
    .finally(() => watch.close());

  const usageText =
    usageFile && fs.existsSync(usageFile) ? fs.readFileSync(usageFile, 'utf8') : undefined;
  const reading = reader.finish({ exitCode: effectiveExit(result, watch), usageText });
  const failed = judge({
    result,
    watch,
    error: reading.error,
    patterns,
    isAgent,
    cancelReason: run.signal.reason,
    env,
  });
  return { result, reading, failed };
}
