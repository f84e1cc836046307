import type { RouteHints } from '@cli-router/core/internal';

/**
 * What its source says of a task. An `optional` one runs only when it is chosen by name. One that
 * is `in_review` or `on_hold` does not run, and holds up those that depend on it.
 */
export type TaskStatus = 'open' | 'optional' | 'done' | 'in_review' | 'on_hold' | 'skipped';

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
  /** Globs of the tests and settings that the user allows it to change. */
  readonly may_change?: readonly string[] | undefined;
  /** The issue that it stands for. */
  readonly url?: string | undefined;
  /** Of its headings and text. It tells apart the tasks that share a title, wherever they are moved. */
  readonly fingerprint: string;
  /** Of its detail alone, if it has any. */
  readonly detailDigest?: string | undefined;
  /** Its detail is telling and no other task's, so it is known by that under a new title or heading. */
  readonly hasOwnDetail?: boolean | undefined;
  /** Of the headings that say what it belongs to, as they were before any renaming. */
  readonly headingDigest?: string | undefined;
  /** What its source calls it. That is its `id` too, unless it was renumbered after it ran. */
  readonly ownId?: string | undefined;
  /** Tasks run at the same time only if they have the same wave, or none. */
  readonly wave?: number | undefined;
  /** The file shows it as done, by a tick that appeared while its own agent worked. */
  readonly hasAgentTick?: boolean | undefined;
  /** If it fails, no later task starts. */
  readonly haltsList?: boolean | undefined;
}

/** A heading above a task, or the description of its whole file. */
export interface Section {
  readonly heading: string;
  readonly prose: string;
  /** The heading stands above the whole file. */
  readonly isFileTitle?: boolean | undefined;
}

/** Replaces a part of a task file's text. */
export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** One of the edits that mark a task done. */
export interface Tick extends TextEdit {
  /** The line of the sub-item that it ticks. Without one, it closes the task itself. */
  readonly item?: string | undefined;
}

/** One piece of work, from any source. */
export interface Task extends TaskHead {
  readonly detail: string;
  /** The outermost first. */
  readonly sections: readonly Section[];
  /** What marks it done in its file, sub-items included. */
  readonly ticks: readonly Tick[];
  /** In a folder of tasks, the path of its file from there. */
  readonly file?: string | undefined;
}

export type TaskFormat =
  | 'sections'
  | 'checklist'
  | 'table'
  | 'ralph'
  | 'taskmaster'
  | 'issues'
  | 'files'
  | 'todo.txt'
  | 'org';

/** The ways in which a Markdown file may hold its tasks. */
export type Reading = 'headings' | 'boxes' | 'table';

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
  /** What the tasks are, in a Markdown file that can be read in several ways. */
  readonly readAs?: Reading | undefined;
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
  return {
    id: task.id,
    title: task.title,
    status: task.status,
    depends_on: task.depends_on,
    route: task.route,
    workflow: task.workflow,
    role: task.role,
    url: task.url,
    fingerprint: task.fingerprint,
    detailDigest: task.detailDigest,
    hasOwnDetail: task.hasOwnDetail,
    headingDigest: task.headingDigest,
    ownId: task.ownId,
    wave: task.wave,
    haltsList: task.haltsList,
    may_change: task.may_change,
  };
}
