import { oneLine } from '@cli-router/core/internal';
import { MOST_READ } from './limits.js';
import type { TaskStatus } from './task.js';

/** The one table of status words, for every form. Case and punctuation do not count. */
const WORDS: Readonly<Record<TaskStatus, string>> = {
  open: `open, opened, reopened, todo, to do, to-be-done, backlog, pending, new, next, up next, ready,
    ready for dev, ready for development, ready to start, ready for implementation, selected for development, planned, queued,
    not started, not yet started, unstarted, not done, not implemented, incomplete, started, strt,
    in progress, inprogress, doing, wip, active, ongoing, partial, partly done, partially done,
    partially complete, partially implemented, no, false, ⬜, ☐, 🔲, ⏳, 🚧, 🔄, 📋`,
  optional: 'optional',
  done: `done, complete, completed, finished, closed, resolved, fixed, implemented, merged, shipped,
    released, delivered, yes, true, x, ✅, ✔, ✓, ☑`,
  in_review: `review, in review, code review, in code review, under review, needs review, for review,
    ready for review, waiting for review, awaiting review, pending review, in qa, ready for qa, 👀`,
  on_hold: `blocked, on hold, hold, paused, waiting, wait, deferred, postponed, later, someday, maybe,
    parked, icebox, draft, triage, ⏸, ⛔, 🚫`,
  skipped: `dropped, cancelled, canceled, declined, rejected, abandoned, skipped, descoped, obsolete,
    superseded, duplicate, invalid, removed, archived, tombstone, wontfix, wont fix, wont do,
    will not do, not planned, not needed, out of scope, n/a`,
};

const SYMBOL = /[\p{Extended_Pictographic}✓☐]/u;
const STATUSES = new Map(
  (Object.keys(WORDS) as TaskStatus[]).flatMap((status) =>
    WORDS[status].split(',').map((word) => [wordsOf(word) || word.trim(), status] as const),
  ),
);
/** In "Finished, and waiting for review", the part that says least is finished decides. */
const PRECEDENCE = ['in_review', 'on_hold', 'skipped', 'open', 'optional', 'done'] as const;
const LONGEST_PHRASE = 4;
/** As in "In progress (blocked by legal)". */
const HOLDING_REMARK = /^\W*(?:but )?(?:blocked|(?:on )?hold|paused|deferred|postponed|waiting)\b/i;

/** The status that a text names, if it is one of the table's words or signs and nothing more. */
export function statusNamed(text: string): TaskStatus | undefined {
  return STATUSES.get(wordsOf(text) || (SYMBOL.exec(text)?.[0] ?? ''));
}

/** What a status field says, which may go on with a remark: "✅ Done (see #12)". Empty is open. */
export function statusOfField(text: string): TaskStatus | undefined {
  if (/^[\s[\]–—-]*$/.test(text)) return 'open';
  const named = statusNamed(text);
  if (named) return named;
  const [lead = ''] = text.slice(0, 200).split(/[(,;:.|—–]| - |\s(?:on|in|by|at|as)\s|\s#?\d/);
  const status = statusNamed(lead);
  if (status === 'open' && HOLDING_REMARK.test(text.slice(lead.length))) return 'on_hold';
  return status ?? (/^[\s*]*[✅✔]/u.test(text) ? statusDescribed(`done ${text}`) : undefined);
}

/** The status that a sentence of a legend describes. */
export function statusDescribed(sentence: string): TaskStatus | undefined {
  const words = wordsOf(sentence).split(' ');
  const found = new Set<TaskStatus | undefined>();
  for (let at = 0; at < words.length; at++) {
    let length = LONGEST_PHRASE;
    const phrase = (): string => words.slice(at, at + length).join(' ');
    while (length > 1 && !STATUSES.has(phrase())) length--;
    found.add(STATUSES.get(phrase()));
    at += length - 1;
  }
  return PRECEDENCE.find((status) => found.has(status));
}

/** The status that a heading such as "Done" gives to what is under it. "Review" is a kind of work. */
export function statusOfHeading(heading: string): TaskStatus | undefined {
  const words = wordsOf(heading).replace(/ (?:tasks|items|work)$/, '');
  const isWork = /^(?:review|code review|draft|triage|complete|optional|x|yes|true)$/.test(words);
  return isWork ? undefined : STATUSES.get(words);
}

/** The status of a field, and what the user must be told if its word is unknown. */
export function readStatus(text: string): { status: TaskStatus; unknownStatus?: string } {
  const status = statusOfField(text);
  return status ? { status } : { status: 'on_hold', unknownStatus: oneLine(text, 40) };
}

/** How a list says "done": as it already does, or else in the style of its other words. */
export function doneWordOf(statuses: readonly string[]): string {
  const own = statuses.find((text) => statusNamed(text) === 'done');
  if (own !== undefined) return own;
  const sample = statuses.find((text) => statusOfField(text) === 'open' && text !== '') ?? '';
  if (/^\[ ?\]$/.test(sample)) return '[x]';
  if (SYMBOL.test(sample)) return wordsOf(sample) ? '✅ Done' : '✅';
  const opposites = { open: 'Closed', opened: 'Closed', no: 'Yes', false: 'True' };
  const word = new Map(Object.entries(opposites)).get(wordsOf(sample)) ?? 'Done';
  if (/^[^A-Z]*[a-z][^A-Z]*$/.test(sample)) return word.toLowerCase();
  return /^[^a-z]*[A-Z][^a-z]*$/.test(sample) ? word.toUpperCase() : word;
}

/** Whether a task of this status can run, if only by being chosen. */
export function canRun(status: TaskStatus): boolean {
  return status === 'open' || status === 'optional';
}

/** Lower-case words with one space between them. */
export function wordsOf(text: string): string {
  return text
    .slice(0, MOST_READ)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}
