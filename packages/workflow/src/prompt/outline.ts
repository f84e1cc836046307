/** A prompt in sections, so that a conversation can be sent only those that it does not hold. */
export interface Outline {
  /** What the stage is to do, and with what. A section is sent again if its text has changed. */
  readonly task: readonly string[];
  /** Why it runs again, such as feedback or an answer. The same words may come under a new `id`. */
  readonly news: readonly { readonly id: string; readonly text: string }[];
}
