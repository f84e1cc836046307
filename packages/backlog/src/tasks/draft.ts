import { RouterError } from '@cli-router/core/internal';
import type { Reading, ReadTasksOptions, Task, TaskFormat } from './task.js';

export const HINT_KEYS = ['cli', 'model', 'effort', 'workflow'] as const;

export type Hints = Partial<Record<(typeof HINT_KEYS)[number], string>>;

export interface Dependency {
  /** A task's id or title, or the number of one of its sub-items. */
  readonly name: string;
  /** What to do if there is no such task: our own key is strict, and prose may name anything. */
  readonly ifUnknown: 'refuse' | 'warn' | 'ignore';
}

/** A task as one format's reader finds it, before ids and dependencies are settled. */
export interface Draft extends Pick<
  Task,
  | 'title'
  | 'status'
  | 'detail'
  | 'sections'
  | 'ticks'
  | 'ownId'
  | 'url'
  | 'wave'
  | 'haltsList'
  | 'file'
  | 'may_change'
> {
  /** The ids of its sub-items, by which a dependency may name it. */
  readonly partIds?: readonly string[];
  /** The title with its marks and tags. Stored fingerprints were taken of this. */
  readonly writtenTitle?: string;
  /** What stored fingerprints were taken of, where that is not `detail`. */
  readonly fingerprintedDetail?: string;
  /** A status that is not in the table of words. */
  readonly unknownStatus?: string | undefined;
  readonly hints: Hints;
  readonly dependencies: readonly Dependency[];
  readonly line: number;
}

export interface Drafts {
  readonly format: TaskFormat;
  readonly drafts: readonly Draft[];
  readonly warnings: readonly string[];
  readonly tag?: string | undefined;
}

/** What a reader is told besides the text. */
export interface ReaderOptions extends ReadTasksOptions {
  /** What messages call the text. Its ending also tells the forms that have no sure sign. */
  readonly name?: string | undefined;
  /** Taskmaster's current tag, for when `tag` is not given. */
  readonly currentTag?: string | undefined;
  /** The reading that was chosen earlier, for when the file leaves a choice. */
  readonly chosenBefore?: Reading | undefined;
}

/** What is wrong with a task file. `parseTasks` adds the file's name. */
export class TaskFileError extends Error {
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }

  in(name: string): RouterError {
    const place = this.line === undefined ? name : `${name}:${this.line}`;
    return new RouterError('invalid_file', `${place}: ${this.message}`, { cause: this });
  }
}

/** No reader finds a task, as when the user has deleted the last one. */
export class NoTasksError extends TaskFileError {}

/** A hint becomes an argument of a program, so it must never pass for a flag. */
export function isHintValue(value: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{N}_.:/@+=[\]-]{0,199}$/u.test(value);
}

/** A stable sort by several ranks, the lowest first. */
export function sortedBy<Item>(
  items: readonly Item[],
  ranksOf: (item: Item) => readonly number[],
): Item[] {
  return items
    .map((item) => ({ item, ranks: ranksOf(item) }))
    .sort((a, b) => {
      const at = a.ranks.findIndex((rank, index) => rank !== b.ranks[index]);
      return at === -1 ? 0 : (a.ranks[at] ?? 0) - (b.ranks[at] ?? 0);
    })
    .map(({ item }) => item);
}

/** Globs with commas or spaces between them. A comma in braces is the glob's own. */
export function globsIn(text: string): string[] {
  return (
    text
      .replace(/<!--.*|\s#\s.*/, '')
      .trim()
      .replace(/^\[(.*)\]$/, '$1')
      .match(/(?:\{[^{}]*\}|[^\s,`'"])+/g) ?? []
  );
}
