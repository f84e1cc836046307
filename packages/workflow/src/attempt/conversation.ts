import { digest, sumUsage, type FailureKind } from '@cli-router/core/internal';
import { canContinue, type Provider } from '@cli-router/providers/internal';
import type { AttemptRecord, AttemptStart, ConversationRecord } from '@cli-router/store/internal';
import type { AgentReport, Continued } from '../agent/agent.js';
import type { Outline } from '../prompt/outline.js';

/** A CLI saves a conversation's first prompt before it sends the request that fails in these ways. */
const PROVIDER_FAILURES: readonly FailureKind[] = ['usage_limit', 'transport_failure'];

const CUT_OFF = 'You were cut off before you had finished. Carry on from where you stopped.';
const AGAIN = 'Do your task again, on the files as they are now.';
const OVERTAKEN =
  'Another agent has worked on this task since, so read a file again before you rely on it.';

/** An earlier conversation that an attempt may continue. */
export interface Conversation extends Continued {
  /** The last attempt whose message it is known to hold. */
  readonly lastReached: AttemptRecord & { readonly conversation: ConversationRecord };
  /** Another tool has answered or changed files since. */
  readonly wasOvertaken: boolean;
}

export interface NextAttempt extends Pick<ConversationRecord, 'account' | 'cwd'> {
  readonly start: AttemptStart;
  readonly provider: Provider;
}

/** The conversation of the last of a stage's `attempts` on the same tool, if it is safe to go on. */
export function findConversation(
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
export function fingerprintsOf({ task, news }: Outline): string[] {
  return [...task, ...news].filter(Boolean).map(fingerprint);
}

export function nextMessage(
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
export function fingerprint(value: unknown): string {
  return digest(JSON.stringify(value), 12);
}
