import { RequestError } from '@agentclientprotocol/sdk';
import type { ReportedError } from '@cli-router/core/internal';
import { readRpcError } from '@cli-router/providers/internal';

/** Ends the dialogue with an agent. */
export class DialogueFailure extends Error {
  constructor(
    readonly reported: ReportedError,
    /** The agent cannot go on with the session that it was to continue. */
    readonly conversationLost = false,
  ) {
    super(reported.message);
  }
}

/** The agent's reply to a request, or the error with which it refused. Any other failure is thrown. */
export async function replyOrRefusal<Reply>(
  request: Promise<Reply>,
): Promise<{ readonly reply: Reply } | { readonly refusal: ReportedError }> {
  try {
    return { reply: await request };
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    const refusal = readRpcError(error);
    // Doing without what was asked for would not get past this.
    if (refusal.kind === 'auth_required') throw new DialogueFailure(refusal);
    return { refusal };
  }
}

export async function replyTo<Reply>(request: Promise<Reply>): Promise<Reply> {
  const outcome = await replyOrRefusal(request);
  if ('refusal' in outcome) throw new DialogueFailure(outcome.refusal);
  return outcome.reply;
}
