import fs from 'node:fs';
import path from 'node:path';
import { createOutputReader } from '@cli-router/providers/internal';
import { storing } from '@cli-router/store/internal';
import { buildLaunch } from '../prepare/launch.js';
import { sandboxFor } from '../sandbox/choose.js';
import type { AgentContext, AgentRequest, AgentResult } from './agent.js';
import { capFor } from './budget-monitor.js';
import { runProcess, type OpenExchange, type PlacedLaunch } from './run-process.js';

/** Gives the host an agent's activity as it comes, and resolves once it is gone. A failure is a result. */
export function runAgent(context: AgentContext, request: AgentRequest): Promise<AgentResult> {
  return withLaunch(context, request, async (launch) =>
    runProcess(context, request, launch, await exchangeFor(request, launch)),
  );
}

/** A program either speaks the Agent Client Protocol, or takes its prompt and prints its answer. */
async function exchangeFor(
  { prepared: { provider } }: AgentRequest,
  { acp: turn, cwd, stdin }: PlacedLaunch,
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

/** Builds a request's command line, whose private files last as long as `work`. */
async function withLaunch<Result>(
  context: AgentContext,
  request: AgentRequest,
  work: (launch: PlacedLaunch) => Promise<Result>,
): Promise<Result> {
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
    return await work({ ...launch, maxCost, privateFolder });
  } finally {
    if (privateFolder !== undefined) fs.rmSync(privateFolder, { recursive: true, force: true });
  }
}
