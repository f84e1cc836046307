import type { Draft } from '../draft.js';
import { requireFewEnough } from '../limits.js';
import { isStruck, tick } from './box.js';
import { sectionsAbove } from './context.js';
import { readSettings } from './hints.js';
import type { Heading, Item, Outline } from './outline.js';
import type { Found } from './read.js';
import { plainTitle } from './titles.js';

const TASK_HEADING =
  /^[^\p{L}\p{N}]{0,6}(?:Task|Iteration)\s+#?(\d+(?:\.\d+)*[a-z]?)\b[\s:.)–—-]*(.*)/isu;

interface TaskSection {
  readonly heading: Heading;
  readonly start: number;
  end: number;
  readonly items: Item[];
}

/** Each `Task N` or `Iteration N` section is a task. Empty if the file has none. */
export function readTaskSections(outline: Outline): Found[] {
  const sections = findSections(outline);
  requireFewEnough(sections.length);
  const above = sectionsAbove(outline, sections);
  return sections.map((section, at) => {
    const { heading, items, end } = section;
    const text = plainTitle(heading.text);
    const [, ownId, title = ''] = TASK_HEADING.exec(text) ?? [];
    const boxes = items.flatMap(({ box }) => box ?? []);
    const isDone =
      boxes.length > 0 && boxes.every(({ status }) => status === 'done' || status === 'skipped');
    const status = isDone ? 'done' : isStruck(text) || isStruck(title) ? 'skipped' : 'open';
    const draft: Draft = {
      ownId,
      partIds: [],
      title: plainTitle(title) || text,
      status,
      detail: outline.lines.textOf([{ start: heading.end, end }]),
      sections: above[at] ?? [],
      ...readSettings(status === 'open' ? items.filter(({ parent }) => !parent) : []),
      ticks: boxes
        .filter((box) => box.status === 'open' || box.status === 'optional')
        .map((box) => tick(box)),
      line: heading.start + 1,
    };
    return { draft, spans: [section] };
  });
}

function findSections({ headings, items, lines }: Outline): TaskSection[] {
  const sections: TaskSection[] = [];
  let open: TaskSection | undefined;
  for (const heading of headings) {
    if (open && heading.level > open.heading.level) continue;
    if (open) open.end = heading.start;
    open = TASK_HEADING.test(plainTitle(heading.text))
      ? { heading, start: heading.start, end: lines.length, items: [] }
      : undefined;
    if (open) sections.push(open);
  }
  let at = 0;
  for (const item of items) {
    while (item.start >= (sections[at]?.end ?? Infinity)) at++;
    if (item.start >= (sections[at]?.start ?? Infinity) && !item.isQuoted)
      sections[at]?.items.push(item);
  }
  return sections;
}
