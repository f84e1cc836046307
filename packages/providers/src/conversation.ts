import type { Usage } from '@cli-router/core/internal';
import type { Conversations, Provider } from './provider.js';

export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
export const PLAIN_ID = /^\w[\w-]*$/;
export const TOKENS = ['input_tokens', 'output_tokens', 'cached_tokens'] as const;

/** Where an attempt runs, and on which model. */
export interface ConversationPlace {
  readonly cwd: string;
  readonly model: string | undefined;
}

/** Whether the next attempt can continue the conversation of an earlier one on the same tool. */
export function canContinue(
  { conversations }: Provider,
  earlier: ConversationPlace & { readonly id: string },
  next: ConversationPlace,
): boolean {
  return (
    conversations !== undefined &&
    conversations.id.test(earlier.id) &&
    (conversations.inAnotherFolder || earlier.cwd === next.cwd) &&
    (conversations.withAnotherModel || earlier.model === next.model)
  );
}

/** What one attempt used, given the totals that it reported and what its conversation used before. */
export function ownUsage(
  reported: Usage,
  earlier: Usage,
  cumulative: Conversations['cumulative'],
): Usage {
  const own = { ...reported };
  for (const figure of cumulative) {
    const total = reported[figure];
    if (total === null) continue;
    const rest = Number((total - (earlier[figure] ?? 0)).toFixed(9));
    // Totals that have shrunk were started again from nothing.
    if (rest < 0) return reported;
    own[figure] = rest;
  }
  return own;
}
