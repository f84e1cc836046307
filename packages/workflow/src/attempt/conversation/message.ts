import { digest } from './digest.js';
import { hasAnswered, type Conversation } from './find.js';

const CUT_OFF = 'You were cut off before you had finished. Carry on from where you stopped.';
const AGAIN = 'Do your task again, on the files as they are now.';
const OVERTAKEN =
  'Another agent has worked on this task since, so read a file again before you rely on it.';

/** A prompt in sections, so that a conversation can be sent only those that it does not hold. */
export interface Outline {
  /** What the stage is to do, and with what. A section is sent again if its text has changed. */
  readonly task: readonly string[];
  /** Why it runs again, such as feedback or an answer. The same words may come under a new `id`. */
  readonly news: readonly { readonly id: string; readonly text: string }[];
}

/** What a conversation holds once it has been sent a prompt, or brought up to date with it. */
export function digestsOf({ task, news }: Outline): string[] {
  return [...task, ...news].map(digest);
}

export function nextMessage(
  { task, news }: Outline,
  { told, wasOvertaken }: Conversation,
  cwd: string,
): string {
  const { holds, cwd: earlierCwd } = told.conversation;
  const isNew = (section: unknown): boolean => !holds.includes(digest(section));
  const reasons = news.filter(isNew).map(({ text }) => text);
  return [
    hasAnswered(told) ? reasons.length === 0 && AGAIN : CUT_OFF,
    cwd !== earlierCwd && `The project is now in ${cwd}. Work there, and never in ${earlierCwd}.`,
    wasOvertaken && OVERTAKEN,
    ...task.filter(isNew),
    ...reasons,
  ]
    .filter(Boolean)
    .join('\n\n');
}
