// A task is what it says: its title, its heading and its detail. An id only names it.
import { digest } from '@cli-router/core/internal';
import { MOST_READ } from './limits.js';
import { statusNamed, statusOfHeading } from './status.js';
import { headOfTask, type Task, type TaskHead, type Tick } from './task.js';

/** A task as its agent was given it. */
export interface SeenTask extends TaskHead {
  /** A digest of each of its sub-items. Older journals have none. */
  readonly items?: readonly string[] | undefined;
}

/** What has become of a task. An `extended` one asks for all that it did, and for more. */
export type TaskChange = 'same' | 'retitled' | 'extended' | 'rewritten';

type Wording = Pick<Task, 'title' | 'detail' | 'sections'>;
/** Without the detail itself, added sub-items look like any other change to it. */
type Comparable = Omit<TaskHead, 'id' | 'depends_on'> & Partial<Pick<Task, 'detail'>>;

const ITEM = /^\s*(?:(?:[-*+]|\d+[.)])\s+\[.?\]|\*+ [A-Z]{4,}\s)/u;
/** Lines that say how or when a task is done, and not what it is. */
const SETTING =
  /^[ \t>*_+-]*(?:status|cli|model|effort|workflow|depends[ _-]?on|may_change)[*_]*:.*$/gim;
/** A box that starts an item or a heading, or org-mode's keyword. */
const PROGRESS_MARK = /^([ \t>]*(?:[-*+]|\d+[.)]|#+)[ \t]+)\[.\]|^(\*+ )(?:TODO|DONE) /gm;
/** A column's name, and the item that a task is listed under, say nothing of the task itself. */
const LABEL = /^[\w ]+:$|^\(One of the items under: .*/gm;
const THREE_WORDS = /\p{L}\P{L}+\p{L}+\P{L}+\p{L}/u;

/** Ticking a box or wrapping a line leaves it as it is. Journals hold these, so it must never change. */
export function fingerprintOf({ title, detail, sections }: Wording): string {
  const text = [...sections.map(({ heading }) => heading), title, detail].join('\0');
  return digest(withoutSpace(text.replace(/\[.\]/g, '')), 12);
}

export function detailDigestOf(detail: string): string | undefined {
  const text = detail.replace(SETTING, '');
  return text.trim() ? digestOf(text) : undefined;
}

/** Whether a detail says enough to tell its task from another, which "Area: Backend" does not. */
export function isTelling(detail: string): boolean {
  return THREE_WORDS.test(detail.slice(0, MOST_READ).replace(SETTING, '').replace(LABEL, ''));
}

/** Moving a task from "To do" to "Doing" leaves it as it is, and so does a new title for a file that has other headings. */
export function headingDigestOf(sections: Task['sections']): string {
  const headed = sections.filter(({ heading }) => heading !== '');
  const topics = headed
    .filter(({ isFileTitle }) => !isFileTitle || headed.length === 1)
    .map(({ heading }) => heading.slice(0, MOST_READ))
    .filter((heading) => !statusOfHeading(heading))
    .map(withoutProgress);
  return digestOf(topics.flatMap(titleWords).join());
}

/** People keep score in a heading: "Billing ✅", "Billing (in progress)", "Billing [3/5]". */
function withoutProgress(heading: string): string {
  return heading
    .replace(/\p{Extended_Pictographic}|\ufe0f|[([]\d+(?:\/\d+|%)[)\]]/gu, '')
    .replace(/[([][^()[\]]{1,30}[)\]]|\s[-–—]\s[\p{L} ]{3,20}$/gu, (remark) =>
      statusNamed(remark) ? '' : remark,
    );
}

/** What a journal keeps of the text that an agent is given. */
export function asSeen(task: Task, redact: (text: string) => string): SeenTask {
  const items = task.detail
    .split('\n')
    .filter((line) => ITEM.test(line))
    .map(digestOf);
  return { ...headOfTask(task), title: redact(task.title), items };
}

export function compareTasks(before: SeenTask, now: Comparable): TaskChange {
  if (isUnchanged(before, now)) return 'same';
  const old = titleWords(before.title);
  const title = titleWords(now.title);
  const hasSameTitle =
    old.length === title.length && old.every((word, at) => isSlip(word, title[at] ?? ''));
  const hasSameDetail = before.detailDigest === now.detailDigest;
  const isKnownByDetail = before.hasOwnDetail === true && now.hasOwnDetail === true;
  const hasSameId = now.ownId !== undefined && now.ownId === (before.ownId ?? before.id);
  const isInPlace = hasSameId || (before.headingDigest ?? now.headingDigest) === now.headingDigest;

  if (hasSameTitle && hasSameDetail) return isInPlace || isKnownByDetail ? 'same' : 'rewritten';
  if (!isInPlace) return 'rewritten';
  if (hasSameTitle) return hasOnlyGainedItems(before, now) ? 'extended' : 'rewritten';
  if (!hasSameDetail) return 'rewritten';
  // "C++ client" and "C# client" are two tasks from one mould, however alike their detail is.
  const isSibling =
    old.length === title.length && old.filter((word, at) => word !== title[at]).length === 1;
  if (isKnownByDetail && !isSibling) return 'retitled';
  return old.every((word) => title.includes(word)) && title.length > old.length
    ? 'extended'
    : 'rewritten';
}

/** A fingerprint takes the index of `args[0]` for a box, and so is not enough by itself. */
export function isUnchanged(before: TaskHead, now: Comparable): boolean {
  const indexesIn = ({ title }: Comparable): string | undefined =>
    title.match(/\[[^\sxX]\]/g)?.join();
  // Released journals have only the fingerprint.
  const hasDigests = before.headingDigest !== undefined;
  return (
    before.fingerprint === now.fingerprint &&
    indexesIn(before) === indexesIn(now) &&
    (!hasDigests || before.detailDigest === now.detailDigest)
  );
}

/** The ticks of the sub-items that the agent saw. The task itself stays open. */
export function ticksSeen({ items = [] }: SeenTask, { ticks }: Pick<Task, 'ticks'>): Tick[] {
  const isSeenItem = itemMatcher(items);
  return ticks.filter(({ item }) => item !== undefined && isSeenItem(item));
}

function hasOnlyGainedItems({ items, detailDigest }: SeenTask, { detail }: Comparable): boolean {
  if (items === undefined || detail === undefined) return false;
  const isSeenItem = itemMatcher(items);
  let newIndent = Infinity;
  const kept = detail.split('\n').filter((line) => {
    const indent = line.search(/\S|$/);
    if (indent > newIndent) return false;
    newIndent = ITEM.test(line) && !isSeenItem(line) ? indent : Infinity;
    return newIndent === Infinity;
  });
  return detailDigestOf(kept.join('\n')) === detailDigest;
}

/** Says whether a line is one of the items, and lets each item stand for one line only. */
function itemMatcher(items: readonly string[]): (line: string) => boolean {
  const left = new Map<string, number>();
  for (const item of items) left.set(item, (left.get(item) ?? 0) + 1);
  return (line) => {
    const item = digestOf(line);
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count > 0;
  };
}

/** Signs count, as in "C++". Case, articles and the punctuation of a sentence do not. */
function titleWords(title: string): string[] {
  return title
    .toLowerCase()
    .replace(/[`*"']|[.,:;!](?=\s|$)/g, '')
    .replace(/ (?:an?|the)(?= )/g, '')
    .split(/\s+/)
    .filter(Boolean);
}

/** The same word, but for two swapped letters or, in a long one, a letter too many or too few. */
function isSlip(one: string, other: string): boolean {
  if (one === other) return true;
  if (!/^[a-z]{3,} [a-z]{3,}$/.test(`${one} ${other}`)) return false;
  const [short = '', long = ''] = [one, other].sort((a, b) => a.length - b.length);
  const at = Array.from(long).findIndex((letter, index) => letter !== short[index]);
  if (short.length < long.length)
    return short.length > 4 && at > 0 && short.slice(at) === long.slice(at + 1);
  return short.slice(at) === `${long.charAt(at + 1)}${long.charAt(at)}${long.slice(at + 2)}`;
}

function digestOf(text: string): string {
  return digest(withoutSpace(text.replace(PROGRESS_MARK, '$1$2')), 12);
}

/** Works on a part at a time, since one `replace` keeps about 60 bytes for each of its matches. */
function withoutSpace(text: string): string {
  return text.replace(/[^]{1,50000}/g, (part) => part.split(/\s+/).join(''));
}
