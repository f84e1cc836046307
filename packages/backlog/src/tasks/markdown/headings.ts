import type { Draft } from '../draft.js';
import { requireFewEnough } from '../limits.js';
import { canRun, doneWordOf, readStatus, statusOfHeading, wordsOf } from '../status.js';
import type { TaskStatus, TextEdit, Tick } from '../task.js';
import type { Lines, Span } from '../text-lines.js';
import { tick, type Box } from './box.js';
import { sectionsAbove, statusUnder, type MarkdownTasks } from './context.js';
import { labelOfHeading, type HeadingKind, type HeadingLabel } from './heading-label.js';
import { readSettings, statesDependencies } from './hints.js';
import type { Heading, Item, Outline } from './outline.js';

/** A heading, and all that is under it. */
export interface HeadedSection extends Span {
  readonly heading: Heading;
  readonly label: HeadingLabel;
  readonly parent: HeadedSection | undefined;
  readonly children: HeadedSection[];
  end: number;
}

/** The sections that are tasks if the file's headings are. */
export interface TaskSections {
  readonly kind: HeadingKind;
  readonly sections: readonly HeadedSection[];
  /** Their numbers are a document's, which has parts such as "1. Overview" too. */
  readonly areChapters?: boolean;
}

/** Headings of a document's own parts, which are never tasks. */
const ABOUT =
  /^(?:overview|objectives?|introduction|summary|background|context|goals?|non goals|notes?|references?|legend|contents|table of contents|about|purpose|status|risks?|appendix|changelog|license|open questions|success criteria|acceptance criteria|conclusions?|executive summary|motivation|glossary|how to use.*)$/;
const RECAP = /\b(?:criteria|metrics|risks|quick start|estimates?)\b/i;
const STATUS_FIELD = /^([\s>*_+-]*Status[*_]*:[*_]*[ \t]*[*_`]*)([^*_`|]*(?:_\w+)?)/i;

export function findTaskSections(outline: Outline): TaskSections {
  const roots = treeOf(outline);
  const outermost = (
    among: readonly HeadedSection[],
    test: (each: HeadedSection) => boolean,
  ): HeadedSection[] =>
    among.flatMap((each) => (test(each) ? each : outermost(each.children, test)));
  const isKind =
    (...kinds: HeadingKind[]) =>
    ({ label }: HeadedSection) =>
      kinds.includes(label.kind);

  const tasks = outermost(
    roots,
    (each) => each.label.kind === 'task' || each.heading.box !== undefined,
  );
  if (tasks.length > 0) return { kind: 'task', sections: tasks };

  // A phase that is divided into "1.1" and "1.2", or into steps, is only their heading.
  const divided = (section: HeadedSection): HeadedSection[] => {
    const parts = outermost(
      section.children,
      (each) => isKind('phase')(each) || Boolean(each.label.id?.includes('.')),
    );
    return parts.length > 0 ? parts.flatMap(divided) : [section];
  };
  const body = roots.length === 1 && roots[0]?.children.length ? roots[0].children : roots;
  for (const kind of ['phase', 'number'] as const) {
    // A part such as "Success criteria" goes through the phases once more.
    const found = outermost(body, isKind(kind)).filter(
      ({ parent }) => !RECAP.test(parent?.label.title ?? ''),
    );
    const work = kind === 'number' ? found.filter((each) => !isAbout(each)) : found;
    const sections = work.flatMap(divided);
    const areChapters = work.length < found.length;
    if (sections.length > 1 || areChapters) return { kind, sections, areChapters };
  }
  const plain = (among: readonly HeadedSection[]): HeadedSection[] =>
    among.flatMap((each) => {
      if (isAbout(each)) return [];
      return isShelf(each) ? plain(each.children) : each;
    });
  return { kind: 'plain', sections: plain(body) };
}

/** Each of the sections is a task. */
export function readHeadings(outline: Outline, { kind, sections }: TaskSections): MarkdownTasks {
  requireFewEnough(sections.length);
  const { lines } = outline;
  const above = sectionsAbove(outline, sections);
  const items = within(
    sections,
    outline.items.filter(({ isQuoted }) => !isQuoted),
  );
  const fields = within(sections, outline.paragraphs).map((paragraphs, at) =>
    statusField(lines, paragraphs, sections[at]),
  );
  const habits = {
    word: doneWordOf(fields.flatMap((field) => field?.text ?? [])),
    mark:
      sections
        .flatMap(({ label }) => label.marks)
        .find(
          ({ status, text }) =>
            status === 'done' && /^(?:\P{L}+|[([].*)$/u.test(text) && !/\d/.test(text),
        )?.text ?? '✅',
  };
  const isSequence = kind !== 'plain' && !outline.items.some(statesDependencies);

  const drafts = sections.map((section, at): Draft => {
    const { heading, label, end } = section;
    const own = items[at] ?? [];
    const boxes = own.flatMap(({ box }) => box ?? []);
    const field = fields[at];
    const said = statusOf(section, boxes, field?.text);
    const status = statusUnder(said.status, above[at] ?? []);
    return {
      ownId: label.id,
      title: label.title,
      writtenTitle: label.writtenTitle,
      ...said,
      status,
      detail: lines.textOf([{ start: heading.end, end }]),
      sections: above[at] ?? [],
      ...readSettings(canRun(status) ? settingsIn(lines, section, own) : []),
      ticks:
        status === 'done'
          ? []
          : ticksOf(lines, section, boxes, field && { ...field, text: habits.word }, habits.mark),
      wave: isSequence ? at : undefined,
      line: heading.start + 1,
    };
  });
  return { drafts, held: sections.filter((_, at) => drafts[at]?.status !== 'done') };
}

/** For each section, the spans that start in it. Both are in the file's order. */
export function within<Inner extends Span>(
  sections: readonly Span[],
  spans: readonly Inner[],
): Inner[][] {
  const found = sections.map((): Inner[] => []);
  let at = 0;
  for (const span of spans) {
    while (span.start >= (sections[at]?.end ?? Infinity)) at++;
    if (span.start >= (sections[at]?.start ?? Infinity)) found[at]?.push(span);
  }
  return found;
}

function treeOf({ headings, lines }: Outline): HeadedSection[] {
  const roots: HeadedSection[] = [];
  let parent: HeadedSection | undefined;
  for (const heading of headings) {
    for (; parent && parent.heading.level >= heading.level; parent = parent.parent)
      parent.end = heading.start;
    const section = {
      heading,
      label: labelOfHeading(heading.text),
      parent,
      children: [],
      start: heading.start,
      end: lines.length,
    };
    (parent?.children ?? roots).push(section);
    parent = section;
  }
  return roots;
}

function isAbout({ label }: HeadedSection): boolean {
  return ABOUT.test(wordsOf(label.title));
}

/** A heading such as "Done" or "High priority" only sorts the tasks under it. */
function isShelf({ label: { title }, heading, children: [first] }: HeadedSection): boolean {
  const isSorting =
    statusOfHeading(title) !== undefined || /^\P{L}*tasks$|\bpriority\b/iu.test(title);
  // So does a short one with nothing of its own above its first sub-heading.
  return (
    isSorting ||
    (first !== undefined &&
      first.start - heading.end <= 1 &&
      wordsOf(title).split(' ').length <= 2 &&
      !isAbout(first))
  );
}

/** Whichever sign says that the task is not open decides. */
function statusOf(
  section: HeadedSection,
  boxes: readonly Box[],
  field: string | undefined,
): { status: TaskStatus; unknownStatus?: string | undefined } {
  const { heading, label, parent } = section;
  const areAllTicked =
    boxes.length > 0 && boxes.every(({ status }) => status === 'done' || status === 'skipped');
  const signs = [
    ...(heading.box ? [heading.box] : areAllTicked ? [{ status: 'done' as const }] : []),
    ...label.marks,
    ...(label.isStruck ? [{ status: 'skipped' as const }] : []),
    ...(field === undefined ? [] : [readStatus(field)]),
    ...(parent?.label.kind === 'phase' && boxes.length === 0 ? parent.label.marks : []),
  ];
  const sign = signs.find(({ status }) => status !== 'open');
  return {
    status: sign?.status ?? 'open',
    unknownStatus: sign && 'unknownStatus' in sign ? sign.unknownStatus : undefined,
  };
}

/** The value of a `Status:` line above the section's first sub-heading, and where that is. */
function statusField(
  lines: Lines,
  paragraphs: readonly Span[],
  section: HeadedSection | undefined,
): TextEdit | undefined {
  for (const paragraph of paragraphs) {
    for (
      let line = paragraph.start;
      line < Math.min(paragraph.end, section?.children[0]?.start ?? Infinity);
      line++
    ) {
      const [, lead, value = ''] = STATUS_FIELD.exec(lines.at(line)) ?? [];
      const text = value.trimEnd();
      // "Status: 404" describes the work.
      if (lead === undefined || /^\d*$/.test(text)) continue;
      const start = lines.offsetOf(line) + lead.length;
      return { start, end: start + text.length, text };
    }
  }
  return undefined;
}

/** Its outermost items, and lines such as `**Depends on**: Task 2`. */
function settingsIn(
  lines: Lines,
  { heading, end }: HeadedSection,
  items: readonly Item[],
): Pick<Item, 'text' | 'box' | 'start'>[] {
  const prose = lines.all
    .slice(heading.end, end)
    .flatMap((text, below) =>
      /^\*\*(?:depends on|dependencies|blocked by)\b/i.test(text)
        ? { text, box: undefined, start: heading.end + below }
        : [],
    );
  return [...items.filter(({ parent }) => !parent), ...prose];
}

/** Every sign that the section has is set. One with none gets a mark after its heading. */
function ticksOf(
  lines: Lines,
  { heading, label }: HeadedSection,
  boxes: readonly Box[],
  field: TextEdit | undefined,
  mark: string,
): Tick[] {
  const written = lines.at(heading.start);
  const offset = lines.offsetOf(heading.start);
  const marks = label.marks.slice(0, 1).map(({ text }) => {
    const start = offset + written.indexOf(text);
    return { start, end: start + text.length, text: mark };
  });
  const ticks = [
    ...(heading.box ? [tick(heading.box)] : []),
    ...marks,
    ...(field ? [field] : []),
    ...boxes
      .filter(({ status }) => canRun(status))
      .map((box) => ({ ...tick(box), item: lines.at(box.line) })),
  ];
  const isEnough =
    ticks.length > 0 &&
    (ticks.some((each) => !('item' in each)) ||
      boxes.every(({ status }) => status !== 'on_hold' && status !== 'in_review'));
  const end = offset + written.replace(/\s#+\s*$/, '').trimEnd().length;
  return isEnough ? ticks : [...ticks, { start: end, end, text: ` ${mark}` }];
}
