import type { Provider } from './provider.js';

export const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
export const PLAIN_ID = /^\w[\w-]*$/;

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
