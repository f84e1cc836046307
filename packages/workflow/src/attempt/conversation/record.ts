import { sumUsage, type FailureKind } from '@cli-router/core/internal';
import type { AttemptRecord, AttemptStart } from '@cli-router/store/internal';
import type { AgentReport } from '../../agent/agent.js';

/** A CLI saves a conversation's first prompt before it sends the request that fails in these ways. */
const PROVIDER_FAILURES: readonly FailureKind[] = ['usage_limit', 'transport_failure'];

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
