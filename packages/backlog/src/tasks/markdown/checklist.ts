import type { Draft } from '../draft.js';
import { requireFewEnough } from '../limits.js';
import type { TaskStatus } from '../task.js';
import { tick, type Box } from './box.js';
import { sectionsAbove } from './context.js';
import { readSettings } from './hints.js';
import type { Item, Outline } from './outline.js';
import type { Found } from './read.js';
import { labelsOf, plainTitle, type Label } from './titles.js';

type BoxedItem = Item & { readonly box: Box };

/** A task's own item, the numbered ones that follow it unindented, and every item in those. */
interface Family {
  readonly tops: [BoxedItem, ...BoxedItem[]];
  readonly items: Item[];
}

/** In Kiro `[-]` is work under way, but some lists have a legend that says otherwise. */
const DECLINED_LEGEND = /\[-\]\W{0,5}(?:declined|cancell?ed|dropped|won.?t)/i;

/** Each checkbox that is inside no other is a task. */
export function readChecklist(outline: Outline): Found[] {
  const labels = labelsOf(outline.items.filter((item) => isBoxed(item) && !boxAbove(item)));
  const families = familiesOf(outline.items, labels);
  requireFewEnough(families.length);
  const tops = families.flatMap((family) => family.tops).sort((a, b) => a.start - b.start);
  const sections = new Map(sectionsAbove(outline, tops).map((above, at) => [tops[at], above]));
  const isDashDeclined = DECLINED_LEGEND.test(outline.lines.forParser());
  const statusOf = (box: Box): TaskStatus =>
    isDashDeclined && box.mark === '-' ? 'skipped' : box.status;
  const mark = markOf(tops, labels);

  return families.map(({ tops: [top, ...others], items }) => {
    const { id, title = '', lines = 1 } = labels.get(top) ?? {};
    const status = statusOf(top.box);
    const boxes = items.flatMap(({ box }) => box ?? []);
    const own = outline.lines.textOf([{ start: top.box.line + lines, end: top.end }]);
    const under = top.parent && `(One of the items under: ${plainTitle(top.parent.text)})`;
    const draft: Draft = {
      ownId: id,
      partIds: items
        .slice(1)
        .flatMap(({ box, text }) => (box && /^\d+(?:\.\d+)+/.exec(text)?.[0]) ?? []),
      title,
      status,
      detail: [own, outline.lines.textOf(others), under].filter(Boolean).join('\n\n'),
      sections: sections.get(top) ?? [],
      ...readSettings(
        status === 'open' || status === 'optional'
          ? items.filter(({ parent }) => parent === top)
          : [],
      ),
      ticks: boxes
        .filter((box) =>
          box === top.box ? status !== 'done' : status !== 'done' && statusOf(box) === 'open',
        )
        .map((box) => tick(box, mark)),
      line: top.start + 1,
    };
    return { draft, spans: [top, ...others] };
  });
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
  const isSpecKit = tops.every((top) => /^T-?\d{3}/.test(labels.get(top)?.id ?? ''));
  return isSpecKit && !tops.some(({ box }) => box.mark === 'x') ? 'X' : 'x';
}

/** An empty box is a place for a task, and a quoted one is somebody else's. */
function isBoxed(item: Item): item is BoxedItem {
  return item.box !== undefined && !item.isQuoted && plainTitle(item.text) !== '';
}

function boxAbove({ parent }: Item): boolean {
  return parent !== undefined && (isBoxed(parent) || boxAbove(parent));
}
