import type { Section } from '../task.js';
import type { Span } from '../text-lines.js';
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
