import type { Draft } from '../draft.js';
import { requireFewEnough } from '../limits.js';
import { canRun } from '../status.js';
import { tick, type Box } from './box.js';
import { sectionsAbove, statusUnder, type MarkdownTasks } from './context.js';
import { mentioned, readSettings } from './hints.js';
import { inWaves, isSpecKitId } from './order.js';
import type { Item, Outline } from './outline.js';
import { labelsOf, plainTitle, type Label } from './titles.js';

type BoxedItem = Item & { readonly box: Box };

/** A task's own item, the numbered ones that follow it unindented, and every item in those. */
interface Family {
  readonly tops: [BoxedItem, ...BoxedItem[]];
  readonly items: Item[];
}

/** The boxes that are inside no other. */
export function topBoxes({ items }: Outline): Item[] {
  return items.filter((item) => isBoxed(item) && !boxAbove(item));
}

/** Each checkbox that is inside no other is a task. */
export function readBoxes(outline: Outline): MarkdownTasks {
  const { lines } = outline;
  const outermost = topBoxes(outline);
  // One with a dotted number may yet turn out to be a part of another.
  requireFewEnough(outermost.filter(({ text }) => !/\d\.\d/.test(text)).length);
  const labels = labelsOf(outermost);
  const families = familiesOf(outline.items, labels);
  requireFewEnough(families.length);
  const tops = families.flatMap((family) => family.tops).sort((a, b) => a.start - b.start);
  const sections = new Map(sectionsAbove(outline, tops).map((above, at) => [tops[at], above]));
  const mark = markOf(tops, labels);

  const drafts = families.map(({ tops: [top, ...others], items }): Draft => {
    const {
      id,
      title = '',
      writtenTitle = title,
      needs = '',
      lines: titleLines = 1,
    } = labels.get(top) ?? {};
    const above = sections.get(top) ?? [];
    const status = statusUnder(top.box.status, above);
    const own = lines.textOf([{ start: top.box.line + titleLines, end: top.end }]);
    const under = top.parent && `(One of the items under: ${plainTitle(top.parent.text)})`;
    const settings = readSettings(
      canRun(status) ? items.filter(({ parent }) => parent === top) : [],
    );
    const parts = items.slice(1).filter(isBoxed);
    const partTicks = parts
      .filter(({ box }) => box.status === 'open')
      .map(({ box }) => ({ ...tick(box, mark), item: lines.at(box.line) }));
    return {
      ownId: id,
      partIds: parts.flatMap(({ text }) => /^\d+(?:\.\d+)+/.exec(text)?.[0] ?? []),
      title,
      writtenTitle,
      status,
      unknownStatus: top.box.unknownStatus,
      detail: [own, lines.textOf(others), under].filter(Boolean).join('\n\n'),
      sections: above,
      ...settings,
      dependencies: [...settings.dependencies, ...mentioned(needs)],
      ticks: top.box.status === 'done' ? [] : [tick(top.box, mark), ...partTicks],
      line: top.start + 1,
    };
  });
  return {
    drafts: inWaves(
      drafts,
      families.map(({ tops: [top] }) => labels.get(top)?.marks ?? ''),
      outline,
    ),
    held: families.flatMap((family, at) => (drafts[at]?.status === 'done' ? [] : family.tops)),
  };
}

function familiesOf(items: readonly Item[], labels: ReadonlyMap<Item, Label>): Family[] {
  const families: Family[] = [];
  const ofItem = new Map<Item | undefined, Family>();
  const ofNumber = new Map<string | undefined, Family>();
  for (const item of items) {
    let family = ofItem.get(item.parent);
    if (!family && isBoxed(item)) {
      const id = labels.get(item)?.id;
      family = id?.includes('.') ? ofNumber.get(id.replace(/\.\w+$/, '')) : undefined;
      if (family) family.tops.push(item);
      else families.push((family = { tops: [item], items: [] }));
      if (id !== undefined) ofNumber.set(id, family);
    }
    if (!family) continue;
    family.items.push(item);
    ofItem.set(item, family);
  }
  return families;
}

/** spec-kit ticks with a capital, unless the file has its own habit. */
function markOf(tops: readonly BoxedItem[], labels: ReadonlyMap<Item, Label>): string {
  const isSpecKit = tops.every((top) => isSpecKitId(labels.get(top)?.id));
  return isSpecKit && !tops.some(({ box }) => box.mark === 'x') ? 'X' : 'x';
}

/** An empty box is a place for a task, and a quoted one is somebody else's. */
function isBoxed(item: Item): item is BoxedItem {
  return item.box !== undefined && !item.isQuoted && plainTitle(item.text) !== '';
}

function boxAbove({ parent }: Item): boolean {
  return parent !== undefined && (isBoxed(parent) || boxAbove(parent));
}
