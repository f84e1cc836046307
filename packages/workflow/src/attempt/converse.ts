import fs from 'node:fs';
import path from 'node:path';
import {
  codeOf,
  digest,
  fillPlaceholders,
  sumUsage,
  type FailureKind,
} from '@cli-router/core/internal';
import { buildEnvironment } from '@cli-router/engine/internal';
import { canContinue, type Provider } from '@cli-router/providers/internal';
import {
  storing,
  type AttemptRecord,
  type AttemptStart,
  type ConversationRecord,
} from '@cli-router/store/internal';
import type {
  AgentContext,
  AgentReport,
  AgentRequest,
  AgentResult,
  Continued,
} from '../agent/agent.js';
import { runAgent } from '../agent/run-agent.js';
import type { Uses } from '../context/context.js';
import type { Outline } from '../prompt/render.js';
import { idOf, keyOf } from '../state/run-state.js';

/** A CLI saves a conversation's first prompt before it sends the request that fails in these ways. */
const PROVIDER_FAILURES: readonly FailureKind[] = ['usage_limit', 'transport_failure'];

const CUT_OFF = 'You were cut off before you had finished. Carry on from where you stopped.';
const AGAIN = 'Do your task again, on the files as they are now.';
const OVERTAKEN =
  'Another agent has worked on this task since, so read a file again before you rely on it.';

interface PromptRequest extends AgentRequest {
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
  const account = accountFingerprint(request);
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
function accountFingerprint({ prepared, workspace, lookup }: AgentRequest): string | undefined {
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

/** An earlier conversation that an attempt may continue. */
interface Conversation extends Continued {
  /** The last attempt whose message it is known to hold. */
  readonly lastReached: AttemptRecord & { readonly conversation: ConversationRecord };
  /** Another tool has answered or changed files since. */
  readonly wasOvertaken: boolean;
}

interface NextAttempt extends Pick<ConversationRecord, 'account' | 'cwd'> {
  readonly start: AttemptStart;
  readonly provider: Provider;
}

/** The conversation of the last of a stage's `attempts` on the same tool, if it is safe to go on. */
function findConversation(
  attempts: readonly AttemptRecord[],
  { start, provider, account, cwd }: NextAttempt,
): Conversation | undefined {
  const own = attempts.filter(({ tool, conversation }) => tool === start.tool && conversation);
  const last = own.at(-1);
  const id = last?.session_id;
  if (!id || last.conversation?.account !== account || last.access !== start.access)
    return undefined;
  const earlier = { id, cwd: last.conversation.cwd, model: last.model ?? undefined };
  if (!canContinue(provider, earlier, { cwd, model: start.model ?? undefined })) return undefined;

  const inConversation = own.filter(({ session_id }) => session_id === id);
  const lastReached = inConversation.findLast(wasReached);
  if (!lastReached || inConversation.some(wasUndone)) return undefined;
  const since = attempts.slice(attempts.indexOf(lastReached) + 1);
  return {
    id,
    usage: sumUsage([last.conversation.used]),
    lastReached,
    wasOvertaken: since.some((attempt) => attempt.tool !== start.tool && leftWork(attempt)),
  };
}

export function hasAnswered({ artifacts }: AttemptRecord): boolean {
  return artifacts.extracted !== undefined;
}

function wasReached(attempt: AttemptRecord): attempt is Conversation['lastReached'] {
  return attempt.conversation?.reached === true;
}

/** The agent would count on edits that are gone. */
function wasUndone({ restored, failure_kind }: AttemptRecord): boolean {
  return restored === true || failure_kind === 'merge_conflict';
}

function leftWork(attempt: AttemptRecord): boolean {
  return hasAnswered(attempt) || (!attempt.restored && Boolean(attempt.changes?.files.length));
}

/** What a conversation holds once it has been sent a prompt, or brought up to date with it. */
function fingerprintsOf({ task, news }: Outline): string[] {
  return [...task, ...news].filter(Boolean).map(fingerprint);
}

function nextMessage(
  { task, news }: Outline,
  { lastReached, wasOvertaken }: Conversation,
  cwd: string,
): string {
  const { holds, cwd: earlierCwd } = lastReached.conversation;
  const isNew = (section: unknown): boolean => !holds.includes(fingerprint(section));
  const reasons = news.filter(isNew).map(({ text }) => text);
  return [
    hasAnswered(lastReached) ? reasons.length === 0 && AGAIN : CUT_OFF,
    cwd !== earlierCwd && `The project is now in ${cwd}. Work there, and never in ${earlierCwd}.`,
    wasOvertaken && OVERTAKEN,
    ...task.filter(isNew),
    ...reasons,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** What an attempt's record says of its conversation, given how it ended. */
export function conversationAfter(
  { conversation }: AttemptStart,
  { sessionId, hasWorked, reportedUsage }: AgentReport,
  failure: FailureKind | undefined,
): Pick<AttemptRecord, 'session_id' | 'conversation'> {
  // Copilot names its conversation only in its last event.
  const session_id = sessionId ?? conversation?.continues?.id ?? null;
  if (!conversation) return { session_id };
  // Gemini drops a later prompt that got no reply, so that one is sent again.
  const reached =
    hasWorked === true ||
    failure === undefined ||
    (!conversation.continues && PROVIDER_FAILURES.includes(failure));
  const used = sumUsage([conversation.continues?.usage, reportedUsage]);
  return { session_id, conversation: { ...conversation, used, reached: reached || undefined } };
}

/** Enough to tell two values apart, and of no use for finding out what they were. */
function fingerprint(value: unknown): string {
  return digest(JSON.stringify(value), 12);
}
