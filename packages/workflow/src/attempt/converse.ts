import fs from 'node:fs';
import path from 'node:path';
import { codeOf, fillPlaceholders, sumUsage } from '@cli-router/core/internal';
import { buildEnvironment } from '@cli-router/engine/internal';
import { storing, type AttemptRecord, type AttemptStart } from '@cli-router/store/internal';
import type { AgentContext, AgentRequest, AgentResult } from '../agent/agent.js';
import { runAgent } from '../agent/run-agent.js';
import type { Uses } from '../context/context.js';
import type { Outline } from '../prompt/outline.js';
import { idOf, keyOf } from '../state/run-state.js';
import {
  findConversation,
  fingerprint,
  fingerprintsOf,
  nextMessage,
  type Conversation,
  type NextAttempt,
} from './conversation.js';

export interface PromptRequest extends AgentRequest {
  readonly outline: Outline;
  readonly start: AttemptStart;
}

/** Gives an agent only what is new if it can continue a conversation, and else the whole prompt. */
export async function converse(
  context: AgentContext & Uses<'journal' | 'spending'>,
  request: PromptRequest,
): Promise<AgentResult> {
  const { journal, folder, spending } = context;
  const { prepared, workspace, start, output, outline } = request;
  const { provider } = prepared;
  const run = (message: AgentRequest): Promise<AgentResult> =>
    runAgent(context, { ...message, budget: spending.share(request.key) });
  const account = accountOf(request);
  if (account === undefined || !provider) return run(request);

  const { cwd } = workspace.place;
  const send = (earlier?: Conversation): Promise<AgentResult> => {
    const continues = earlier && { id: earlier.id, usage: earlier.usage };
    const conversation = { account, cwd, holds: fingerprintsOf(outline), continues };
    journal.record({ type: 'prompt_sent', id: idOf(start), conversation });
    const prompt = earlier ? nextMessage(outline, earlier, cwd) : request.prompt;
    return run({ ...request, prompt, continues });
  };

  // A conversation about work that is no longer in the tree is of no use.
  const earlier =
    workspace.lost !== undefined
      ? undefined
      : conversationFor(context, { start, provider, account, cwd });
  const first = await send(earlier);
  if (!earlier || !isLost(first) || request.signal.aborted) return first;

  const why = first.conversationLost ? 'it no longer has it' : first.failure?.error;
  journal.warn(
    `stage '${start.stage_id}' starts afresh, as ${prepared.name} could not continue its conversation: ${why}`,
  );
  // The answer may be read from these again, and must not be mixed with the failure.
  for (const file of [output.stdout, output.stderr].map((name) => folder.path(name)))
    storing(file, () => fs.truncateSync(file));
  const second = await send();
  return {
    ...second,
    usage: sumUsage([first.usage, second.usage]),
    seconds: first.seconds + second.seconds,
  };
}

function conversationFor(
  { journal: { state }, folder, host }: Uses<'journal' | 'folder' | 'host'>,
  next: NextAttempt,
): Conversation | undefined {
  const isOfStage = (attempt: AttemptRecord): boolean => keyOf(attempt) === keyOf(next.start);
  const own = state.attempts.filter(isOfStage);
  // A follow-up is asked for in so many words, so its first attempt needs no key.
  if (own.length > 0 && !host.config.defaults.continueConversation) return undefined;
  const { parent } = state;
  const inherited = parent && isOfStage(parent.attempt) ? [parent.attempt] : [];
  const found = findConversation([...inherited, ...own], next);
  if (!found || wasTakenOver(folder.dir, found.id)) return undefined;
  if (found.id !== parent?.attempt.session_id) return found;
  const parentDir = path.join(path.dirname(folder.dir), parent.run_id);
  return takeOver(parentDir, found.id, state.run_id) ? found : undefined;
}

/** A history that the API refuses, or that has grown too long, is as good as lost. */
function isLost({ conversationLost, hasWorked, failure }: AgentResult): boolean {
  return conversationLost === true || (!hasWorked && failure?.failure_kind === 'command_failed');
}

/**
 * Stands for the account that a route uses, which a resumed run may find changed under the same
 * name. `undefined` if the router cannot continue the route's conversations.
 */
function accountOf({ prepared, workspace, lookup }: AgentRequest): string | undefined {
  const { provider } = prepared;
  const { tool } = prepared.route;
  if (tool.kind !== 'provider' || !provider?.conversations) return undefined;
  const own = buildEnvironment(workspace.place.env, tool.environment);
  const variables = [
    'HOME',
    ...provider.apiKeyVariables,
    ...(provider.conversations.accountVariables ?? []),
  ];
  const settings = [provider.name, tool.executable, tool.extraArgs, tool.cwd];
  return fingerprint([
    settings,
    variables.map((name) => fillPlaceholders(own[name] ?? '', lookup)),
  ]);
}

/**
 * Gives a finished run's conversation to the follow-up `runId`, unless another has it. Were two runs
 * to continue it, each would find the other's messages in it, and be charged the other's share.
 */
function takeOver(parentDir: string, id: string, runId: string): boolean {
  const file = markerOf(parentDir, id);
  try {
    fs.writeFileSync(file, runId, { flag: 'wx' });
    return true;
  } catch (error) {
    return codeOf(error) === 'EEXIST' && fs.readFileSync(file, 'utf8') === runId;
  }
}

function wasTakenOver(runDir: string, id: string): boolean {
  return fs.existsSync(markerOf(runDir, id));
}

function markerOf(runDir: string, id: string): string {
  return path.join(runDir, `conversation-${fingerprint(id)}.continued-by`);
}
