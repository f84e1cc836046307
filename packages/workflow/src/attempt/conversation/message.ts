import type { Outline } from '../../prompt/outline.js';
import { fingerprint } from './fingerprint.js';
import { hasAnswered, type Conversation } from './find.js';

const CUT_OFF = 'You were cut off before you had finished. Carry on from where you stopped.';
const AGAIN = 'Do your task again, on the files as they are now.';
const OVERTAKEN =
  'Another agent has worked on this task since, so read a file again before you rely on it.';

/** What a conversation holds once it has been sent a prompt, or brought up to date with it. */
export function fingerprintsOf({ task, news }: Outline): string[] {
  return [...task, ...news].filter(Boolean).map(fingerprint);
}

export function nextMessage(
  { task, news }: Outline,
  { told, wasOvertaken }: Conversation,
  cwd: string,
): string {
  const { holds, cwd: earlierCwd } = told.conversation;
  const isNew = (section: unknown): boolean => !holds.includes(fingerprint(section));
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
