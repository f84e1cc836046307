import { oneLine } from '@cli-router/core/internal';
import type { Draft, Drafts } from '../draft.js';
import { readChecklist } from './checklist.js';
import { outlineOf, type Outline, type Span } from './outline.js';
import { readTaskSections } from './task-sections.js';

/** A task, and the lines that are its own. */
export interface Found {
  readonly draft: Draft;
  readonly spans: readonly Span[];
}

const MOST_NAMED = 5;

/** `undefined` if the text has no tasks. */
export function readMarkdownTasks(text: string): Drafts | undefined {
  const outline = outlineOf(text);
  const sections = readTaskSections(outline);
  const found = sections.length > 0 ? sections : readChecklist(outline);
  if (found.length === 0) return undefined;
  return {
    format: sections.length > 0 ? 'sections' : 'checklist',
    drafts: found.map(({ draft }) => draft),
    warnings: describeStrays(outline, found),
  };
}

/** Names the open boxes that no open task holds, so that nobody takes them for done. */
function describeStrays({ lines, items, nearMisses }: Outline, found: readonly Found[]): string[] {
  const isHeld = new Uint8Array(lines.length);
  for (const { draft, spans } of found) {
    if (draft.status !== 'done') for (const { start, end } of spans) isHeld.fill(1, start, end);
  }
  const boxes = items.flatMap(({ box, text }) =>
    text && (box?.status === 'open' || box?.status === 'optional') ? box.line : [],
  );
  const strays = [...boxes, ...nearMisses].filter((line) => !isHeld[line]).sort((a, b) => a - b);
  if (strays.length === 0) return [];
  const named = strays
    .slice(0, MOST_NAMED)
    .map((line) => `\n  line ${line + 1}: ${oneLine(lines.at(line), 70)}`);
  const rest = strays.length > MOST_NAMED ? `\n  and ${strays.length - MOST_NAMED} more` : '';
  const subject = strays.length === 1 ? '1 open box belongs' : `${strays.length} open boxes belong`;
  return [`${subject} to no open task, and will not be run:${named.join('')}${rest}`];
}
