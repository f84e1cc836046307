import { digest } from '@cli-router/core/internal';
import { compareTasks, isTelling, isUnchanged } from './identity.js';
import type { Task, TaskHead } from './task.js';

/** A task of an earlier reading. */
export interface KnownTask extends TaskHead {
  /** It has been paid for and is not merged, so it keeps its id whatever the file now calls it. */
  readonly hasWork?: boolean | undefined;
  readonly isRunning?: boolean | undefined;
  /** It gave up its id to other work, so only its own text can be it. */
  readonly isRetired?: boolean | undefined;
}

export type UnnamedTask = Omit<Task, 'id' | 'depends_on'>;

/** Pairs a task with a known one that has the same key, if `fits` agrees. */
interface Clue {
  readonly keyOf: (task: UnnamedTask | KnownTask) => string | undefined;
  readonly fits?: (known: KnownTask, task: UnnamedTask) => boolean;
}

/** The surest first. Of twins, each stays with the one that has its status. */
const CLUES: readonly Clue[] = [
  { keyOf: ({ url }) => url },
  { keyOf: (task) => `${task.fingerprint} ${task.status} ${task.ownId ?? ''}`, fits: isUnchanged },
  { keyOf: ({ fingerprint }) => fingerprint, fits: isUnchanged },
  {
    keyOf: ({ title, headingDigest, detailDigest }) =>
      `${title}\0${headingDigest}\0${detailDigest}`,
  },
  { keyOf: ({ detailDigest }) => detailDigest, fits: isSameTask },
  { keyOf: (task) => task.ownId ?? ('id' in task ? task.id : undefined) },
  { keyOf: ({ title, headingDigest }) => `${title}\0${headingDigest}` },
  // A task may be closed by moving it under another heading, or by striking it out.
  {
    keyOf: ({ title }) => /^~~(.+?)~~/.exec(title)?.[1] ?? title,
    fits: (known, task) => task.status !== 'open' || isSameTask(known, task),
  },
];

/** Thousands of tasks may share a key, and comparing each with each would take seconds. */
const MOST_COMPARED = 20;
const LONGEST_SLUG = 48;

/** Fit to type, and for the name of a branch or a folder. */
export function slugOf(text: string): string {
  const slug = text
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+|['’]|[\ufe00-\ufe0f]/giu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  if (slug !== '' && slug.length <= LONGEST_SLUG) return slug;
  // With the hash, titles that start alike get ids that do not depend on their order.
  const start = Array.from(slug)
    .slice(0, LONGEST_SLUG - 5)
    .join('')
    .replace(/-[^-]*$/, '');
  return `${start || 'task'}-${digest(slug || text, 4)}`;
}

/**
 * The digest that each renamed heading had before, by the one that it has now. A new heading stands
 * for one that is gone if it has several of that one's tasks, as they were. One task is too few, and
 * so are titles such as "Add tests": those may be the same work for another part of the project.
 */
export function renamedHeadings(
  tasks: readonly UnnamedTask[],
  known: readonly KnownTask[],
): Map<string, string> {
  const renamed = new Map<string, string>();
  if (known.length === 0) return renamed;
  const headingOf = ({ headingDigest }: UnnamedTask | KnownTask): string[] =>
    headingDigest === undefined ? [] : [headingDigest];
  const wordingOf = ({ title, detailDigest, status }: UnnamedTask | KnownTask): string =>
    `${title}\0${detailDigest}\0${status}`;
  const before = groupBy(known, headingOf);
  const now = groupBy(tasks, headingOf);
  const orphans = [...before].flatMap(([heading, own]) =>
    !now.has(heading) && own.some(({ hasWork }) => hasWork) ? own : [],
  );
  const byWording = groupBy(orphans, (task) => [wordingOf(task)]);
  const byFingerprint = new Map(known.map((task) => [task.fingerprint, task]));
  for (const [heading, own] of now) {
    if (before.has(heading)) continue;
    // A fingerprint covers the heading, so this task was recorded after the renaming.
    const recorded = own.map(({ fingerprint }) => byFingerprint.get(fingerprint)).find(Boolean);
    const [first, ...others] = own.flatMap((task) => {
      const [twin, ...more] = byWording.get(wordingOf(task)) ?? [];
      return twin && more.length === 0 ? twin : [];
    });
    const isCarried =
      first !== undefined &&
      others.length > 0 &&
      others.every(({ headingDigest }) => headingDigest === first.headingDigest) &&
      [first, ...others].some(({ title, hasOwnDetail }) => hasOwnDetail ?? isTelling(title));
    const earlier = (recorded ?? (isCarried ? first : undefined))?.headingDigest;
    if (earlier !== undefined) renamed.set(heading, earlier);
  }
  return renamed;
}

/**
 * A unique id for each task: that of the known task which it is, else its own, else a slug.
 * @param known In the order in which they were last read.
 */
export function assignIds(tasks: readonly UnnamedTask[], known: readonly KnownTask[]): string[] {
  const pairs = pair(tasks, known);
  const taken = new Set(
    [...pairs.values(), ...known.filter(({ hasWork }) => hasWork)].map(({ id }) => id),
  );
  const take = (id: string): string | undefined =>
    taken.has(id) ? undefined : (taken.add(id), id);
  const numbers = new Map<string, number>();
  const numbered = (stem: string): string => {
    for (let number = (numbers.get(stem) ?? 1) + 1; ; number++) {
      numbers.set(stem, number);
      const id = take(`${stem}-${number}`);
      if (id !== undefined) return id;
    }
  };
  const stemOf = ({ ownId, title }: UnnamedTask): string => ownId ?? slugOf(title);
  return tasks
    .map((task) => ({ task, id: pairs.get(task)?.id ?? take(stemOf(task)) }))
    .map(({ task, id }) => id ?? numbered(stemOf(task)));
}

/** The task that a person names, by its id, the file's own, its title or that title's slug. */
export function findTasks<Named extends Pick<TaskHead, 'id' | 'ownId' | 'title'>>(
  tasks: readonly Named[],
): (name: string) => readonly Named[] {
  const ways = [
    { namesOf: ({ ownId, id }: Named) => [ownId ?? id], fold: (name: string) => name },
    { namesOf: ({ id }: Named) => [id], fold: (name: string) => name },
    { namesOf: ({ title }: Named) => [title], fold: (name: string) => name.toLowerCase() },
    { namesOf: ({ id, title }: Named) => [id, title], fold: slugOf },
  ].map(({ namesOf, fold }) => {
    let index: Map<string, Named[]> | undefined;
    return (name: string) =>
      (index ??= groupBy(tasks, (task) => namesOf(task).map(fold))).get(fold(name));
  });
  return (name) =>
    ways.reduce<Named[] | undefined>((found, way) => found ?? way(name), undefined) ?? [];
}

function pair(
  tasks: readonly UnnamedTask[],
  known: readonly KnownTask[],
): Map<UnnamedTask, KnownTask> {
  const pairs = new Map<UnnamedTask, KnownTask>();
  const free = new Set(known);
  const unpaired = (): UnnamedTask[] => tasks.filter((task) => !pairs.has(task));
  const join = (task: UnnamedTask, other: KnownTask | undefined): void => {
    if (other && free.delete(other)) pairs.set(task, other);
  };
  for (const { keyOf, fits = () => true } of CLUES) {
    if (free.size === 0) break;
    const byKey = groupBy([...free], (other) => [keyOf(other) ?? []].flat());
    for (const task of unpaired()) {
      const others = byKey.get(keyOf(task) ?? '') ?? [];
      const at = others
        .slice(0, MOST_COMPARED)
        .findIndex((other) => mayTakeIdOf(other, task) && fits(other, task));
      if (at >= 0) join(task, others.splice(at, 1)[0]);
    }
  }
  const lostWork = [...free].filter(({ hasWork }) => hasWork).slice(0, MOST_COMPARED);
  for (const other of lostWork) {
    const task = unpaired().find((each) => isSameTask(other, each));
    if (task) join(task, other);
  }
  // A task with a wholly new title can only be found where the old one stood.
  const next = new Map(known.map((other, at) => [known[at - 1], other]));
  let above: KnownTask | undefined;
  for (const task of tasks) {
    const other = next.get(above);
    if (!pairs.has(task) && other && mayTakeIdOf(other, task) && isRetitled(other, task))
      join(task, other);
    above = pairs.get(task) ?? above;
  }
  return pairs;
}

/** A task gives up the file's own id only for the sake of work that was done under another. */
function mayTakeIdOf(known: KnownTask, task: UnnamedTask): boolean {
  if (known.isRetired) return isSameTask(known, task);
  const { ownId, fingerprint } = task;
  return (
    ownId === undefined ||
    ownId === known.id ||
    known.hasWork === true ||
    (ownId === known.ownId && fingerprint === known.fingerprint) ||
    (known.ownId === undefined && known.id === slugOf(known.title))
  );
}

function isSameTask(known: KnownTask, task: UnnamedTask): boolean {
  return compareTasks(known, task) !== 'rewritten';
}

/** While its agent works, even a wholly new title must not have a task paid for twice. */
function isRetitled(known: KnownTask, task: UnnamedTask): boolean {
  return (
    isSameTask(known, task) ||
    (known.isRunning === true &&
      known.detailDigest === task.detailDigest &&
      known.headingDigest === task.headingDigest)
  );
}

function groupBy<Item>(
  items: readonly Item[],
  keysOf: (item: Item) => readonly string[],
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}
