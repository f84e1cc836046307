import { RouterError } from '@cli-router/core/internal';
import type { Section, TaskFormat, TaskStatus, TextEdit } from './task.js';

export const HINT_KEYS = ['cli', 'model', 'effort', 'workflow'] as const;

export type Hints = Partial<Record<(typeof HINT_KEYS)[number], string>>;

export interface Dependency {
  /** A task's id or title, or the number of one of its sub-items. */
  readonly name: string;
  /** What to do if there is no such task: our own key is strict, and prose may name anything. */
  readonly ifUnknown: 'refuse' | 'warn' | 'ignore';
}

/** A task as one format's reader finds it, before ids and dependencies are settled. */
export interface Draft {
  readonly ownId: string | undefined;
  /** The ids of its sub-items, by which a dependency may name it. */
  readonly partIds: readonly string[];
  readonly title: string;
  readonly status: TaskStatus;
  readonly detail: string;
  readonly sections: readonly Section[];
  readonly hints: Hints;
  readonly dependencies: readonly Dependency[];
  readonly ticks: readonly TextEdit[];
  readonly url?: string | undefined;
  readonly line: number;
}

export interface Drafts {
  readonly format: TaskFormat;
  readonly drafts: readonly Draft[];
  readonly warnings: readonly string[];
  readonly tag?: string | undefined;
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
    return new RouterError('invalid_file', `${place}: ${this.message}`);
  }
}

/** A hint becomes an argument of a program, so it must never pass for a flag. */
export function isHintValue(value: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{N}_.:/@+=[\]-]{0,199}$/u.test(value);
}
