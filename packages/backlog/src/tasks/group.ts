import { HINT_KEYS, TaskFileError, type Draft, type Hints } from './draft.js';
import { slugOf } from './ids.js';

/** One task for the items under each heading. */
export function groupByHeading(drafts: readonly Draft[]): Draft[] {
  const groups = new Map<unknown, [Draft, ...Draft[]]>();
  for (const draft of drafts) {
    const section = draft.sections.at(-1);
    const group = groups.get(section);
    if (group) group.push(draft);
    else groups.set(section, [draft]);
  }
  return [...groups.values()].map((items, at) => ({
    ...join(items),
    wave: items[0].wave === undefined ? undefined : at,
    haltsList: items.some(({ haltsList }) => haltsList) || undefined,
  }));
}

function join(items: readonly [Draft, ...Draft[]]): Draft {
  const [{ sections, line }] = items;
  const open = items.filter(({ status }) => status === 'open');
  const isDone = items.some(({ status }) => status === 'done');
  return {
    partIds: items.flatMap(({ ownId, title, partIds = [] }) => [
      ownId ?? slugOf(title),
      ...partIds,
    ]),
    title: titleOf(sections.map(({ heading }) => heading)),
    status: open.length > 0 ? 'open' : isDone ? 'done' : 'skipped',
    detail: open.map(asItem).join('\n'),
    sections,
    hints: sharedHints(open),
    may_change: open.some((item) => item.may_change)
      ? open.flatMap((item) => item.may_change ?? [])
      : undefined,
    dependencies: open.flatMap(({ dependencies }) => dependencies),
    ticks: open.flatMap((draft) =>
      draft.ticks.map((tick) => ({ item: firstLine(draft), ...tick })),
    ),
    line,
  };
}

/** A heading such as "Tests" says little without the one above it. The file's own title adds nothing. */
function titleOf(headings: readonly string[]): string {
  return (headings.length > 1 ? headings.slice(1).slice(-2) : headings).join(': ') || 'Tasks';
}

function asItem(draft: Draft): string {
  return `${firstLine(draft)}\n${draft.detail.replace(/^(?=.)/gm, '  ')}`.trimEnd();
}

function firstLine({ ownId, title, writtenTitle = title }: Draft): string {
  const isTagged = writtenTitle.endsWith(`#${ownId ?? ''}`);
  return `- [ ] ${ownId === undefined || isTagged ? '' : `${ownId} `}${writtenTitle}`;
}

function sharedHints(items: readonly Draft[]): Hints {
  const shared: Hints = {};
  for (const { hints, line } of items) {
    for (const key of HINT_KEYS) {
      const mine = hints[key];
      const theirs = shared[key];
      if (mine === undefined) continue;
      if (theirs !== undefined && theirs !== mine)
        throw new TaskFileError(
          `items under one heading set ${key} to both '${theirs}' and '${mine}', so they cannot be grouped.`,
          line,
        );
      shared[key] = mine;
    }
  }
  return shared;
}
