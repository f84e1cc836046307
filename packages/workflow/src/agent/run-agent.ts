import fs from 'node:fs';
import path from 'node:path';
import type { ReportedError } from '@cli-router/core/internal';
import type { ProcessRequest } from '@cli-router/engine/internal';
import { statOf } from '@cli-router/git/internal';
import { classifyFailure, failoverDelaySeconds } from '@cli-router/policy/internal';
import {
  createOutputReader,
  identifyProvider,
  piecesOf,
  type OutputReader,
  type ReaderOptions,
  type Reading,
} from '@cli-router/providers/internal';
import { storing } from '@cli-router/store/internal';
import { buildLaunch, type Launch } from '../prepare/launch.js';
import { tellsSpending, type PreparedRoute } from '../prepare/prepared-route.js';
import { sandboxFor } from '../sandbox/choose.js';
import type { AgentContext, AgentRequest, AgentResult } from './agent.js';
import { BudgetMonitor, capFor } from './budget-monitor.js';
import { effectiveExit, judge, RetryMonitor } from './judge.js';
import { Meter } from './meter.js';
import { PieceFilter } from './pieces.js';

/** How often other routers are told what a running agent has said of its quota. */
const SHARE_QUOTA_EVERY_MS = 1000;

/** Gives the host an agent's activity as it comes, and resolves once it is gone. A failure is a result. */
export async function runAgent(context: AgentContext, request: AgentRequest): Promise<AgentResult> {
  const { host, scratch } = context;
  const { prepared, prompt, lookup, workspace, access, wouldFallBack, continues, isProbe } =
    request;
  const sandbox = await sandboxFor(host, prepared.route.tool);
  let privateFolder: string | undefined;
  const scratchPath = (name: string): string => {
    const folder = (privateFolder ??= scratch.path('agent'));
    storing(folder, () => fs.mkdirSync(folder, { recursive: true, mode: 0o700 }));
    return path.join(folder, name);
  };
  const maxCost = capFor(context, prepared, request.budget);
  try {
    const launch = buildLaunch(prepared.route, {
      ...workspace.place,
      prompt,
      lookup,
      access,
      failFast: wouldFallBack('usage_limit') || wouldFallBack('transport_failure'),
      inheritStdin: host.inheritStdin ?? false,
      scratchPath,
      conversationId: continues?.id,
      isProbe,
      cannotNest: sandbox?.canNest === false,
      hasBudget: request.budget !== undefined,
      maxCost,
    });
    for (const [file, content] of Object.entries(launch.files)) {
      storing(file, () => fs.writeFileSync(file, content, { mode: 0o600 }));
    }
    return await runProcess(context, request, { ...launch, maxCost, privateFolder });
  } finally {
    if (privateFolder !== undefined) fs.rmSync(privateFolder, { recursive: true, force: true });
  }
}

interface PlacedLaunch extends Launch {
  /** Holds the router's own files that the command line names, if it names any. */
  readonly privateFolder: string | undefined;
  /** The US dollars at which the command line tells it to stop. */
  readonly maxCost: number | undefined;
}

/** What the router says to one process, and how it reads what comes back. */
interface Exchange extends Pick<ProcessRequest, 'stdin' | 'onStop'> {
  readonly reader: Omit<OutputReader, 'finish'> & {
    finish(...end: Parameters<OutputReader['finish']>): Reading | Promise<Reading>;
  };
  /** Once it has given its result, its exit code says nothing about the work. */
  readonly ignoresExitCode?: boolean;
}

/** `onEnd` says that the process has nothing left to do but exit. */
type OpenExchange = (options: ReaderOptions, onEnd: () => void) => Exchange;

/** A program either speaks the Agent Client Protocol, or takes its prompt and prints its answer. */
async function exchangeFor(
  { prepared: { provider } }: AgentRequest,
  { acp: turn, cwd, stdin }: Launch,
): Promise<OpenExchange> {
  if (!turn || !provider)
    return (options) => ({ stdin, reader: createOutputReader(provider, options) });
  // It brings the SDK, which a run without ACP should not pay for.
  const { Dialogue } = await import('./acp/dialogue.js');
  return (options, onEnd) => {
    const dialogue = new Dialogue({ ...options, provider, turn, cwd, onEnd });
    return {
      stdin: { data: dialogue.stdin },
      reader: dialogue,
      onStop: () => dialogue.stopListening(),
      ignoresExitCode: true,
    };
  };
}

/** Starts the process, reads its output as it comes, and judges how it ended. */
async function runProcess(
  { host, folder, secrets }: AgentContext,
  request: AgentRequest,
  launch: PlacedLaunch,
): Promise<AgentResult> {
  const { command, cwd, env, usageFile, privateFolder, maxCost, sessionId } = launch;
  const open = await exchangeFor(request, launch);
  const { key, prepared, prompt, workspace, access, output, wouldFallBack, signal, continues } =
    request;
  const { tool } = prepared.route;
  const isAgent = isAgentItself(prepared, command);
  const patterns = tool.failurePatterns;
  const secondsOfRetries = (error: ReportedError): number | undefined => {
    const kind = classifyFailure({ exitCode: 1, error, patterns, isAgent });
    if (tool.kind !== 'provider' || !wouldFallBack(kind)) return undefined;
    return failoverDelaySeconds(
      kind,
      tool.failoverAfterSeconds ?? host.config.defaults.failoverAfterSeconds,
    );
  };
  const monitor = new RetryMonitor(signal, secondsOfRetries);
  const { reader, stdin, onStop, ignoresExitCode } = open(
    { prompt: secrets.redact(prompt), access, continues },
    () => monitor.see({ type: 'finished' }),
  );
  const { budget } = request;
  const scope = { cwd, env, since: Date.now(), isContinued: continues !== undefined };
  const meter = new Meter(host, prepared, { ...scope, sessionId, hasBudget: budget !== undefined });
  const watched = { meter, tally: () => reader.tally, cap: maxCost, stop: monitor.stop };
  const spending =
    budget && tellsSpending(prepared) ? new BudgetMonitor(budget, watched) : undefined;
  const sharing = setInterval(() => meter.shareQuota(reader.tally), SHARE_QUOTA_EVERY_MS);
  const pieces = tool.kind === 'provider' ? piecesOf(prepared.provider) : undefined;
  const joinPieces = (): PieceFilter | undefined =>
    pieces && new PieceFilter(pieces, secrets.redactor);
  // A hand-written command's files keep its raw output, but no display does.
  const filters = host.onOutput && {
    stdout: joinPieces() ?? secrets.redactor.stream(),
    stderr: secrets.redactor.stream(),
  };
  const show = (stream: 'stdout' | 'stderr', chunk: Buffer | undefined): void => {
    if (chunk?.length) host.onOutput?.(key, stream, chunk);
  };
  const ended = await workspace
    .exec({
      purpose: request.isProbe ? 'probe' : 'agent',
      route: prepared,
      access,
      privateFolder,
      command,
      cwd,
      env,
      stdin,
      onStop,
      timeoutSeconds: tool.timeoutSeconds,
      idleTimeoutSeconds: tool.idleTimeoutSeconds,
      signal: monitor.signal,
      files: { stdout: folder.path(output.stdout), stderr: folder.path(output.stderr) },
      stdoutFileFilter: joinPieces(),
      onOutput: (stream, chunk) => {
        show(stream, filters?.[stream].push(chunk));
        for (const seen of reader.push(stream, chunk)) {
          if (isAgent) monitor.see(seen);
          spending?.see(seen);
          if (seen.type === 'finished') continue;
          const kind = seen.type === 'activity' ? seen.kind : 'retry';
          const text = seen.type === 'activity' ? seen.text : seen.error.message;
          host.onActivity?.({ key, kind, text: secrets.redact(text) });
        }
        // It would act on a message that makes no sense without the conversation.
        if (reader.startedAfresh) monitor.stop();
      },
    })
    .finally(() => {
      monitor.close();
      clearInterval(sharing);
      return spending?.close();
    });
  show('stdout', filters?.stdout.end());
  show('stderr', filters?.stderr.end());

  const isDone = ignoresExitCode && monitor.finished && ended.ending === 'exited';
  const result = isDone ? { ...ended, exitCode: 0 } : ended;
  const usageText =
    usageFile && statOf(usageFile)?.isFile() ? fs.readFileSync(usageFile, 'utf8') : undefined;
  const reading = await reader.finish({ exitCode: effectiveExit(result, monitor), usageText });
  const { error, reachedCap, usage: reportedUsage, ...report } = reading;
  meter.shareQuota(reader.tally, true);
  const measured = await meter.measure(reader.tally, true);
  budget?.report(measured.usage.cost_usd ?? 0);
  const wasStopped = Boolean(spending?.hasStopped) && !signal.aborted;
  const isOverBudget = wasStopped || (maxCost !== undefined && reachedCap === true);
  const ending = { result, monitor, error, isOverBudget, cancelReason: signal.reason as unknown };
  const failure = judge({ ...ending, patterns, isAgent, env });
  const { seconds, stdoutBytes, stderrBytes, denial } = result;
  const ofProcess = { command, seconds, stdoutBytes, stderrBytes, denial };
  return { ...report, ...measured, ...ofProcess, reportedUsage, failure };
}

/** A wrapper script may have more to do, or to fail at, after its agent has given a result. */
export function isAgentItself({ route }: PreparedRoute, [program]: readonly string[]): boolean {
  return route.tool.kind === 'provider' || identifyProvider({ program }) !== undefined;
}
