import type { Access } from '@cli-router/core/internal';

/** What to ask of an agent over the Agent Client Protocol, once its process has started. */
export interface AcpTurn {
  readonly prompt: string;
  readonly access: Access;
  readonly model: string | undefined;
  readonly effort: string | undefined;
  /** The agent's own mode that the access depends on. */
  readonly mode: string | undefined;
  /** The titles of calls that can edit, although their kind says that they do not. */
  readonly mayEdit: RegExp | undefined;
  /** The session to go on with. */
  readonly continues: string | undefined;
  /** Any answer at all shows that the provider works. */
  readonly isProbe?: boolean;
}

/** How an ACP agent's reports differ from what the protocol leads one to expect. */
export interface AcpHabits {
  /** The agent's token counts are those of the turn's last model call alone. */
  readonly countsLastCallOnly?: boolean | undefined;
  /** The messages in which it reports a failure, before it ends the turn as if all were well. */
  readonly failureMessage?: RegExp | undefined;
  /** What it says of itself once a session is open, which is no part of an answer. */
  readonly greeting?: RegExp | undefined;
  /** The agent ends a failed turn like any other and says nothing, so a finished one must say so. */
  readonly failsSilently?: boolean | undefined;
}
