import type { Draft } from '../draft.js';
import { statusOfHeading } from '../status.js';
import type { Section, TaskStatus } from '../task.js';
import type { Span } from '../text-lines.js';

/** One reading of a Markdown file. */
export interface Found {
  readonly drafts: readonly Draft[];
  /** The lines of the tasks that are not done. An open box outside them would be lost. */
  readonly held: readonly Span[];
  readonly warnings?: readonly string[];
}

/** An open task that has been moved under a heading such as "Done" or "On hold" has that status. */
export function statusUnder(own: TaskStatus, sections: readonly Section[]): TaskStatus {
  return own === 'open'
    ? (sections.map(({ heading }) => statusOfHeading(heading)).findLast(Boolean) ?? own)
    : own;
}
