// What the text of one heading says: whether it is numbered as a task, and whether it is marked.
import { statusNamed, statusOfField } from '../status.js';
import type { TaskStatus } from '../task.js';
import { isStruck } from './box.js';
import { plainTitle } from './titles.js';

/** From the surest sign of a task to none. */
export type HeadingKind = 'task' | 'phase' | 'number' | 'plain';

export interface HeadingLabel {
  readonly kind: HeadingKind;
  readonly id: string | undefined;
  readonly title: string;
  /** With its marks. */
  readonly writtenTitle: string;
  /** Such as `✅` or `(done)`. */
  readonly marks: readonly { readonly text: string; readonly status: TaskStatus }[];
  readonly isStruck: boolean;
}

const LEAD = String.raw`^[^\p{L}\p{N}]{0,6}`;
const NUMBER = String.raw`\d+(?:\.\d+)*[a-z]?\b`;
/** "Task A: …" has an id, and "Task list: …" has none. */
const LETTERS = String.raw`(?:[A-Z]{1,4}[-.]?\d[\w.-]*\b|[A-Z]\b|[IVX]+\b)(?=\s*(?:[:.)(–—-]|$))`;
const REST = String.raw`[\s:.)–—-]*(.*)`;
const PHASES = 'Phase|Step|Stage|Milestone|Sprint|Story|User [Ss]tory|Feature|Issue|Bug|Ticket';
const eitherCase = (words: string): string =>
  `(?:${words}|${words.toUpperCase()}|${words.toLowerCase()})`;

const KINDS: readonly (readonly [HeadingKind, RegExp])[] = [
  [
    'task',
    new RegExp(
      String.raw`${LEAD}${eitherCase('Task|Iteration')}\s+#?(${NUMBER}|${LETTERS})${REST}`,
      'su',
    ),
  ],
  ['task', new RegExp(String.raw`${LEAD}((?:TASK|Task|task)-\d+(?:\.\d+)*)\b${REST}`, 'su')],
  [
    'phase',
    new RegExp(String.raw`${LEAD}${eitherCase(PHASES)}\s+#?(${NUMBER}|${LETTERS})${REST}`, 'su'),
  ],
  [
    'phase',
    new RegExp(
      String.raw`${LEAD}([A-Z]{1,10}-\d+(?:\.\d+)*|[TM]\d+(?:\.\d+)*)\]?(?=\s*[:.–—-]|\s)${REST}`,
      'su',
    ),
  ],
  [
    'number',
    new RegExp(String.raw`${LEAD}(\d{1,3}(?:\.\d+)+[a-z]?|\d{1,3}(?=[.):]|\s+[-–—]))${REST}`, 'su'),
  ],
];
/** A last word in capitals is a mark, unless the title needs it, as "Set the order to SHIPPED" does. */
const MARK =
  /[\p{Extended_Pictographic}✓☐]\ufe0f?(?:\s*\**\p{L}[\p{L} ]{2,20}\**$)?|\([^()]{1,40}\)|\[[^[\]]{1,40}\]|\s[-–—]\s[\p{L}* ]{3,20}$|^[A-Z]{4,}:|(?<!\b(?:an?|the|to|as|is|are|of|for|from|into|in|on|or|and|not|when|if|state|status|each|every))\s\**(?!TODO)[A-Z]{4,}\**$/gu;
/** In a title these are its subject far more often than its status. */
const NOT_A_MARK =
  /^\W*(?:new|no|yes|x|true|false|review|code review|draft|next|ready|active|open|backlog|wait|invalid|optional)\W*$/i;

export function labelOfHeading(written: string): HeadingLabel {
  const text = plainTitle(written);
  const marks: { text: string; status: TaskStatus }[] = [];
  const strip = (part: string): string =>
    part.replace(MARK, (match) => {
      const mark = markIn(match, part);
      if (mark) marks.push(mark);
      return match.replace(mark?.text ?? '', '');
    });
  const split = (from: string): { kind: HeadingKind; id?: string | undefined; rest: string } => {
    for (const [kind, pattern] of KINDS) {
      const [, id, rest = ''] = pattern.exec(from) ?? [];
      if (id !== undefined) return { kind, id, rest };
    }
    return { kind: 'plain', rest: from };
  };
  // The label comes off first, so that in "Phase 4 - Complete" the last word stays the title.
  const lead =
    /^(?:[^\p{L}\p{N}[(]+|\[[^\]]*\]\s*|\([^)]*\)\s*|[A-Z]{4,}:\s*)*/u.exec(
      text.slice(0, 60),
    )?.[0] ?? '';
  const bare = plainTitle(strip(lead) + text.slice(lead.length));
  const { kind, id, rest } = split(bare);
  const title = plainTitle(strip(rest).replace(/^[\s:.–—-]+|(?<![\s:–—-])[\s:–—-]+$/g, ''));
  return {
    kind,
    id,
    title: title || bare || text,
    writtenTitle: plainTitle(split(text).rest) || text,
    marks,
    isStruck: isStruck(text) || isStruck(rest),
  };
}

/** A sign may stand before the status's own word, as in "✅ COMPLETE", or before the title. */
function markIn(match: string, whole: string): { text: string; status: TaskStatus } | undefined {
  const text = match.trim();
  const sign = /^[\p{Extended_Pictographic}✓☐]\ufe0f?/u.exec(text)?.[0];
  const isTitle = sign !== undefined && text === whole.trim();
  const status =
    NOT_A_MARK.test(text) || isTitle || !/[\p{L}\p{So}]/u.test(text)
      ? undefined
      : /^[([]/.test(text)
        ? statusOfField(text.slice(1, -1))
        : statusNamed(text);
  if (status) return { text, status };
  const signed = sign === undefined ? undefined : statusNamed(sign);
  return sign !== undefined && signed ? { text: sign, status: signed } : undefined;
}
