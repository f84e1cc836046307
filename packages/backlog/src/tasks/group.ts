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
  return [...groups.values()].map(join);
}

function join(items: readonly [Draft, ...Draft[]]): Draft {
  const [{ sections, line }] = items;
  const open = items.filter(({ status }) => status === 'open');
  const isDone = items.some(({ status }) => status === 'done');
  return {
    ownId: undefined,
    partIds: items.flatMap(({ ownId, title, partIds }) => [ownId ?? slugOf(title), ...partIds]),
    title: titleOf(sections.map(({ heading }) => heading)),
    status: open.length > 0 ? 'open' : isDone ? 'done' : 'skipped',
    detail: open.map(asItem).join('\n'),
    sections,
    hints: sharedHints(open),
    dependencies: open.flatMap(({ dependencies }) => dependencies),
    ticks: open.flatMap(({ ticks }) => ticks),
    line,
  };
}

/** A heading such as "Tests" says little without the one above it. The file's own title adds nothing. */
function titleOf(headings: readonly string[]): string {
  return (headings.length > 1 ? headings.slice(1).slice(-2) : headings).join(': ') || 'Tasks';
}

function asItem({ ownId, title, detail }: Draft): string {
  const head = `- [ ] ${ownId === undefined ? '' : `${ownId} `}${title}`;
  return detail ? `${head}\n${detail.replace(/^(?=.)/gm, '  ')}` : head;
}

function sharedHints(items: readonly Draft[]): Hints {
  const shared: Hints = {};
  for (const { hints, line } of items) {
    for (const key of HINT_KEYS) {
      const [mine, theirs] = [hints[key], shared[key]];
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
