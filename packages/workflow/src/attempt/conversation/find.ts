import { sumUsage } from '@cli-router/core/internal';
import { canContinue, type Provider } from '@cli-router/providers/internal';
import type { AttemptRecord, AttemptStart, ConversationRecord } from '@cli-router/store/internal';
import type { Continued } from '../../agent/agent.js';

/** An earlier conversation that an attempt may continue. */
export interface Conversation extends Continued {
  /** The last attempt whose message it is known to hold. */
  readonly told: AttemptRecord & { readonly conversation: ConversationRecord };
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

  const inIt = own.filter(({ session_id }) => session_id === id);
  const told = inIt.findLast(wasReached);
  if (!told || inIt.some(wasUndone)) return undefined;
  const since = attempts.slice(attempts.indexOf(told) + 1);
  return {
    id,
    usage: sumUsage([last.conversation.used]),
    told,
    wasOvertaken: since.some((attempt) => attempt.tool !== start.tool && leftWork(attempt)),
  };
}

export function hasAnswered({ artifacts }: AttemptRecord): boolean {
  return artifacts.extracted !== undefined;
}

function wasReached(attempt: AttemptRecord): attempt is Conversation['told'] {
  return attempt.conversation?.reached === true;
}

/** The agent would count on edits that are gone. */
function wasUndone({ restored, failure_kind }: AttemptRecord): boolean {
  return restored === true || failure_kind === 'merge_conflict';
}

function leftWork(attempt: AttemptRecord): boolean {
  return hasAnswered(attempt) || (!attempt.restored && Boolean(attempt.changes?.files.length));
}
