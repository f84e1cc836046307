import { normaliseHints, oneLine } from '@cli-router/core/internal';
import { findCycle, resolveDependencies } from './dependencies.js';
import { TaskFileError, type Drafts } from './draft.js';
import { groupByHeading } from './group.js';
import { assignIds, fingerprintOf } from './ids.js';
import { LONGEST_TITLE, requireFewEnough } from './limits.js';
import type { ReadTasksOptions, Task, TaskHead, TaskList } from './task.js';

export interface ParseTasksOptions extends ReadTasksOptions {
  /** What messages call the text. */
  readonly name?: string | undefined;
  /** Taskmaster's current tag, for when `tag` is not given. */
  readonly currentTag?: string | undefined;
  /** The tasks of an earlier reading, whose ids are to be kept. */
  readonly known?: Iterable<TaskHead> | undefined;
}

const JSON_START = /^\s*(?:\/\/.*\r?\n\s*)*(?:\{\s*(?:["}]|\/[/*])|\[\s*(?:\{|\]\s*$))/;
const FORMATS = `has no tasks. These are understood:
  - Markdown with checkboxes (- [ ] Title), or with "Task N" or "Iteration N" headings
  - Ralph's prd.json, and Taskmaster's tasks.json
  - the output of: gh issue list --json number,title,body,url`;

/**
 * The tasks in a text of any format that is understood.
 * @throws {RouterError} if it has none, has too many, or their dependencies cannot be met.
 */
export async function parseTasks(text: string, options: ParseTasksOptions = {}): Promise<TaskList> {
  const { name = 'tasks' } = options;
  try {
    const found = await readDrafts(text, options);
    if (!found) throw new TaskFileError(FORMATS);
    const list = settle(found, options);
    return { ...list, warnings: list.warnings.map((warning) => `${name}: ${warning}`) };
  } catch (error) {
    throw error instanceof TaskFileError ? error.in(name) : error;
  }
}

/** The parsers are loaded late, since most commands only read a backlog's journal. */
async function readDrafts(text: string, options: ParseTasksOptions): Promise<Drafts | undefined> {
  return JSON_START.test(text)
    ? (await import('./json/read.js')).readJsonTasks(text, options)
    : (await import('./markdown/read.js')).readMarkdownTasks(text);
}

function settle(found: Drafts, { group, tag, known = [] }: ParseTasksOptions): TaskList {
  const { format } = found;
  if (tag !== undefined && format !== 'taskmaster')
    throw new TaskFileError("has no tags; only Taskmaster's tasks.json does.");
  if (group && format !== 'checklist')
    throw new TaskFileError('cannot be grouped; only a list of checkboxes under headings can.');
  requireFewEnough(found.drafts.length);

  const drafts = group ? groupByHeading(found.drafts) : found.drafts;
  const warnings = [...found.warnings];
  const fingerprints = drafts.map(fingerprintOf);
  const ids = assignIds(drafts, fingerprints, known);
  const dependencies = resolveDependencies(drafts, ids, (warning) => warnings.push(warning));
  const tasks = drafts.map(
    ({ status, detail, sections, hints, ticks, url, ...draft }, at): Task => {
      const title = oneLine(draft.title, LONGEST_TITLE);
      const isCut = draft.title.length > LONGEST_TITLE;
      return {
        id: ids[at] ?? '',
        title,
        status,
        depends_on: dependencies[at] ?? [],
        route: normaliseHints(hints),
        workflow: hints.workflow,
        url,
        fingerprint: fingerprints[at] ?? '',
        detailDigest: detail ? fingerprintOf({ title: '', detail, sections: [] }) : undefined,
        detail: isCut ? `${draft.title}\n\n${detail}`.trimEnd() : detail,
        sections,
        ticks,
      };
    },
  );
  const cycle = findCycle(tasks);
  if (cycle) {
    const line = drafts[ids.indexOf(cycle[0] ?? '')]?.line;
    throw new TaskFileError(
      `the dependencies form a cycle: ${oneLine(cycle.join(' → '), 300)}.`,
      line,
    );
  }
  return { format, tasks, warnings, tag: found.tag };
}
