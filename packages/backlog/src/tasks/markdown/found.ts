import type { Draft } from '../draft.js';
import { statusOfHeading } from '../status.js';
import type { Section, TaskStatus } from '../task.js';
import type { Span } from '../text-lines.js';
import { labelOfHeading } from './heading-label.js';

/** One reading of a Markdown file. */
export interface Found {
  readonly drafts: readonly Draft[];
  /** The lines of the tasks that are not done. An open box outside them would be lost. */
  readonly held: readonly Span[];
  readonly warnings?: readonly string[];
}

/** Thousands of tasks may stand under one heading. */
const statuses = new WeakMap<Section, TaskStatus | undefined>();

/** An open task that has been moved under a heading such as "Done" or "On hold" has that status. */
export function statusUnder(own: TaskStatus, sections: readonly Section[]): TaskStatus {
  if (own !== 'open') return own;
  for (const section of sections)
    if (!statuses.has(section)) statuses.set(section, statusOfSection(section));
  const given = sections.map((section) => statuses.get(section));
  return given.findLast((status) => status !== undefined) ?? own;
}

/** "Payments (on hold)" holds up its tasks. A sign alone may be an ornament, and an open box outweighs a heading's "(done)". */
function statusOfSection({ heading }: Section): TaskStatus | undefined {
  const { marks, isStruck } = labelOfHeading(heading);
  if (isStruck) return 'skipped';
  const shelved = marks.find(
    ({ text, status }) => (status === 'on_hold' || status === 'skipped') && /\p{L}/u.test(text),
  );
  return statusOfHeading(heading) ?? shelved?.status;
}
