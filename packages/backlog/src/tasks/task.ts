import type { RouteHints } from '@cli-router/core/internal';

/** What its source says of a task. An `optional` one runs only when it is chosen by name. */
export type TaskStatus = 'open' | 'done' | 'skipped' | 'optional';

/** What the queue and the receipt need of a task. */
export interface TaskHead {
  /** The source's own, or else a slug of the title. Unique in its source. */
  readonly id: string;
  /** One line of plain text. */
  readonly title: string;
  readonly status: TaskStatus;
  readonly depends_on: readonly string[];
  /** For the edit stages of its run. */
  readonly route: RouteHints;
  readonly workflow?: string | undefined;
  /** The config's role that routes its edit stages where `route` does not. */
  readonly role?: string | undefined;
  /** The issue that it stands for. */
  readonly url?: string | undefined;
  /** Of its headings and text. It tells apart the tasks that share a title, wherever they are moved. */
  readonly fingerprint: string;
  /** Of its detail alone, if it has any. */
  readonly detailDigest?: string | undefined;
}

/** A heading above a task, or the description of its whole file. */
export interface Section {
  readonly heading: string;
  readonly prose: string;
}

/** Replaces a part of a task file's text. */
export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** One piece of work, from any source. */
export interface Task extends TaskHead {
  readonly detail: string;
  /** The outermost first. */
  readonly sections: readonly Section[];
  /** What marks it done in its file, sub-items included. */
  readonly ticks: readonly TextEdit[];
}

export type TaskFormat = 'sections' | 'checklist' | 'ralph' | 'taskmaster' | 'issues';

export interface TaskList {
  readonly format: TaskFormat;
  /** In the order in which they are to run, dependencies apart. */
  readonly tasks: readonly Task[];
  readonly warnings: readonly string[];
  /** Which of a Taskmaster file's lists this is. */
  readonly tag?: string | undefined;
}

export interface ReadTasksOptions {
  /** Which of a Taskmaster file's lists. */
  readonly tag?: string | undefined;
  /** Makes one task of the open items under each heading. */
  readonly group?: boolean | undefined;
}

/** A task that a program hands to a backlog. */
export interface NewTask extends RouteHints {
  readonly title: string;
  readonly id?: string | undefined;
  readonly description?: string | undefined;
  readonly role?: string | undefined;
  readonly workflow?: string | undefined;
  readonly depends_on?: readonly string[] | undefined;
}

export function headOfTask(task: TaskHead): TaskHead {
  const { id, title, status, depends_on, route, workflow, role, url, fingerprint, detailDigest } =
    task;
  return { id, title, status, depends_on, route, workflow, role, url, fingerprint, detailDigest };
}
