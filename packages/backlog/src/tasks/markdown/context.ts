import type { Draft } from '../draft.js';
import { statusOfHeading } from '../status.js';
import type { Section, TaskStatus } from '../task.js';
import type { Span } from '../text-lines.js';
import { labelOfHeading } from './heading-label.js';
import type { Outline } from './outline.js';
import { plainTitle } from './titles.js';

const LONGEST_PROSE = 4000;

/** For each task, the headings above it with their prose, which never holds a task. Both are in the file's order. */
export function sectionsAbove({ lines, headings }: Outline, tasks: readonly Span[]): Section[][] {
  const isTask = new Uint8Array(lines.length);
  for (const { start, end } of tasks) isTask.fill(1, start, end);
  const proseOf = (start: number, end = lines.length): string => {
    const spans: Span[] = [];
    for (let line = start; line < end; line++)
      if (!isTask[line]) spans.push({ start: line, end: line + 1 });
    const text = lines.textOf(spans);
    const prose = text
      .slice(0, LONGEST_PROSE)
      .replace(/<!--[^]*?-->|^-{3,}$/gm, '')
      .trim();
    return text.length > LONGEST_PROSE ? `${prose}…` : prose;
  };

  let stack: { level: number; section: Section }[] = [];
  const opening = proseOf(0, headings[0]?.start);
  if (opening) stack.push({ level: 0, section: { heading: '', prose: opening } });
  const [first, ...others] = headings;
  const title = first && others.every(({ level }) => level > first.level) ? first : undefined;
  let next = 0;
  return tasks.map((task) => {
    for (
      let heading = headings[next];
      heading && heading.start < task.start;
      heading = headings[++next]
    ) {
      const { level, text, start, end } = heading;
      if (isTask[start]) continue;
      const section = {
        heading: plainTitle(text),
        prose: proseOf(end, headings[next + 1]?.start),
        isFileTitle: heading === title || undefined,
      };
      stack = [...stack.filter((outer) => outer.level < level), { level, section }];
    }
    return stack.map(({ section }) => section);
  });
}

/** One reading of a Markdown file. */
export interface MarkdownTasks {
  readonly drafts: readonly Draft[];
  /** The lines of the tasks that are not done. An open box outside them would be lost. */
  readonly held: readonly Span[];
  readonly warnings?: readonly string[];
}

/** Thousands of tasks may stand under one heading. */
const statuses = new WeakMap<Section, TaskStatus | undefined>();

/** An open task that has been moved under a heading such as "Done" or "On hold" has that status. */
export function statusUnder(own: TaskStatus, sections: readonly Section[]): TaskStatus {
  if (own !== 'open') return own;
  for (const section of sections)
    if (!statuses.has(section)) statuses.set(section, statusOfSection(section));
  const given = sections.map((section) => statuses.get(section));
  return given.findLast((status) => status !== undefined) ?? own;
}

/** "Payments (on hold)" holds up its tasks. A sign alone may be an ornament, and an open box outweighs a heading's "(done)". */
function statusOfSection({ heading }: Section): TaskStatus | undefined {
  const { marks, isStruck } = labelOfHeading(heading);
  if (isStruck) return 'skipped';
  const shelved = marks.find(
    ({ text, status }) => (status === 'on_hold' || status === 'skipped') && /\p{L}/u.test(text),
  );
  return statusOfHeading(heading) ?? shelved?.status;
}
