import path from 'node:path';
import {
  counted,
  didYouMean,
  findCycle,
  normaliseHints,
  oneLine,
  quoteShellWord,
} from '@cli-router/core/internal';
import {
  NoTasksError,
  TaskFileError,
  type Draft,
  type Drafts,
  type ReaderOptions,
} from './draft.js';
import { groupByHeading } from './group.js';
import { detailDigestOf, fingerprintOf, headingDigestOf, isTelling } from './identity.js';
import {
  assignIds,
  findTasks,
  renamedHeadings,
  slugOf,
  type KnownTask,
  type UnnamedTask,
} from './ids.js';
import { countMatches, LONGEST_TITLE, requireAtMost, requireFewEnough } from './limits.js';
import { canRun } from './status.js';
import type { Section, TaskList } from './task.js';

export interface ParseTasksOptions extends ReaderOptions {
  /** The tasks of an earlier reading, in its order, whose ids are to be kept. */
  readonly known?: Iterable<KnownTask> | undefined;
  /** Takes the secrets out of a title before an id, and so a branch's name, is made of it. */
  readonly redact?: ((title: string) => string) | undefined;
}

const JSON_START =
  /^\s*(?:\/\/.*[\r\n]\s*|\/\*(?:(?!\*\/)[^])*\*\/\s*)*(?:\{\s*(?:["}]|\/[/*])|\[\s*(?:\{|\/[/*]|\]\s*$))/;
const MOST_NAMED = 5;

/**
 * The tasks in a text of any form that is understood.
 * @throws {RouterError} if it has none, has too many, can be read in two ways, or its dependencies cannot be met.
 */
export function parseTasks(text: string, options: ParseTasksOptions = {}): Promise<TaskList> {
  return readList(options, (known) => {
    requireAtMost('lines', countMatches(text, /\r\n?|\n/g));
    requireNoColours(text);
    return readDrafts(text, options, known);
  });
}

/** The tasks of a folder, from the text of each of its files. */
export function parseTaskPages(
  texts: ReadonlyMap<string, string>,
  options: ParseTasksOptions,
): Promise<TaskList> {
  return readList(options, async () =>
    (await import('./records/front-matter.js')).readFolder(texts),
  );
}

async function readList(
  options: ParseTasksOptions,
  read: (known: readonly KnownTask[]) => Promise<Drafts | undefined>,
): Promise<TaskList> {
  const { name = 'tasks' } = options;
  const known = [...(options.known ?? [])];
  try {
    const found = await read(known);
    if (!found) throw noTasks(name);
    const list = toTaskList(found, options, known);
    return { ...list, warnings: list.warnings.map((warning) => `${name}: ${warning}`) };
  } catch (error) {
    throw error instanceof TaskFileError ? error.in(name) : error;
  }
}

/** The first reader that finds tasks has the file. Each is loaded late, since most commands only read a journal. */
async function readDrafts(
  text: string,
  options: ReaderOptions,
  known: readonly KnownTask[],
): Promise<Drafts | undefined> {
  if (JSON_START.test(text.trim().slice(0, 20_000)))
    return (await import('./json/read.js')).readJsonTasks(text, options);
  const file = path.basename(options.name ?? '').toLowerCase();
  const titles = new Set(known.map(({ title }) => title));
  const readers = [
    {
      isNamed: /\.(?:md|markdown|mdx)$/.test(file),
      read: async () =>
        (await import('./markdown/read.js')).readMarkdownTasks(text, options, titles),
    },
    {
      isNamed: file.endsWith('.org'),
      read: async () => (await import('./lines/org.js')).readOrgTasks(text),
    },
    {
      isNamed: /\.[ct]sv$/.test(file),
      read: async (isNamed: boolean) =>
        (await import('./records/csv.js')).readCsvTasks(text, isNamed),
    },
    {
      isNamed: /\btodo\.txt$/.test(file),
      read: async (isNamed: boolean) =>
        (await import('./lines/todo-txt.js')).readTodoTxt(text, isNamed),
    },
  ];
  // A .txt file may hold anything, and the released reader took every one for Markdown.
  const named = file.endsWith('.txt') ? undefined : readers.find(({ isNamed }) => isNamed);
  for (const { isNamed, read } of named ? new Set([named, ...readers.slice(0, 1)]) : readers) {
    const found = await read(isNamed);
    if (found) return found;
  }
  return undefined;
}

/** A code at the start of a line hides its heading, box or priority, and the task would be lost. */
function requireNoColours(text: string): void {
  const at = `\n${text}`.indexOf('\n\x1b');
  if (at >= 0)
    throw new TaskFileError(
      "this line starts with a terminal's colour code; remove it.",
      text.slice(0, at).split('\n').length,
    );
}

function noTasks(name: string): TaskFileError {
  return new NoTasksError(`has no tasks. These are understood:
  - Markdown with checkboxes (- [ ] Title), a heading for each task, or a table with a status
  - CSV with a column of titles, todo.txt, org-mode, and Backlog.md's folder
  - Ralph's prd.json, Taskmaster's tasks.json, beads, and the JSON of: gh issue list
To have a planner turn it into tasks: cli-router split --prompt-file ${quoteShellWord(name === 'stdin' ? '-' : name)}${/^tasks\.md$/i.test(name) ? ' --output TASKS-2.md' : ''}`);
}

function toTaskList(
  found: Drafts,
  { group, tag, readAs, redact = (title) => title }: ParseTasksOptions,
  known: readonly KnownTask[],
): TaskList {
  const { format } = found;
  if (tag !== undefined && format !== 'taskmaster')
    throw new TaskFileError("has no tags; only Taskmaster's tasks.json does.");
  if (group && format !== 'checklist')
    throw new TaskFileError('cannot be grouped; only a list of checkboxes under headings can.');
  if (readAs !== undefined && !['sections', 'checklist', 'table'].includes(format))
    throw new TaskFileError('can be read in only one way; --tasks is for Markdown.');
  requireFewEnough(found.drafts.length);

  const drafts = group ? groupByHeading(found.drafts) : found.drafts;
  const warnings = [...found.warnings, ...describeUnknownStatuses(found.drafts)];
  const unnamed = toTasks(drafts);
  const redacted = unnamed.map((task) => ({ ...task, title: redact(task.title) }));
  const renamed = renamedHeadings(redacted, known);
  const withOldHeading = (task: UnnamedTask): UnnamedTask => {
    const headingDigest = renamed.get(task.headingDigest ?? '');
    return headingDigest === undefined ? task : { ...task, headingDigest };
  };
  const ids = assignIds(redacted.map(withOldHeading), known);
  const dependencies = resolveDependencies(drafts, ids, (warning) => warnings.push(warning));
  const tasks = unnamed.map((task, at) => ({
    id: ids[at] ?? '',
    ...withOldHeading(task),
    depends_on: dependencies[at] ?? [],
  }));
  const open = tasks.filter(({ status }) => canRun(status));
  const cycle = findCycle(new Map(open.map(({ id, depends_on }) => [id, depends_on])));
  if (cycle) {
    const line = drafts[ids.indexOf(cycle[0] ?? '')]?.line;
    throw new TaskFileError(
      `the dependencies form a cycle: ${oneLine(cycle.join(' → '), 300)}.`,
      line,
    );
  }
  return { format, tasks, warnings, tag: found.tag };
}

function toTasks(drafts: readonly Draft[]): UnnamedTask[] {
  // Thousands of tasks may stand under one heading.
  const headingDigests = new Map<Section | undefined, string>();
  const uses = new Map<string | undefined, number>();
  const tasks = drafts.map((draft) => {
    const section = draft.sections.at(-1);
    const headingDigest = headingDigests.get(section) ?? headingDigestOf(draft.sections);
    headingDigests.set(section, headingDigest);
    const task = toTask(draft, headingDigest);
    uses.set(task.detailDigest, (uses.get(task.detailDigest) ?? 0) + 1);
    return task;
  });
  return tasks.map((task) =>
    uses.get(task.detailDigest) === 1 ? task : { ...task, hasOwnDetail: undefined },
  );
}

function toTask(draft: Draft, headingDigest: string): UnnamedTask {
  const { title, status, sections, hints, ticks, url, ownId, wave, haltsList, file, may_change } =
    draft;
  const detail =
    title.length > LONGEST_TITLE ? `${title}\n\n${draft.detail}`.trimEnd() : draft.detail;
  return {
    title: oneLine(title, LONGEST_TITLE),
    status,
    route: normaliseHints(hints),
    workflow: hints.workflow,
    may_change,
    url,
    fingerprint: fingerprintOf({
      sections,
      title: draft.writtenTitle ?? title,
      detail: draft.fingerprintedDetail ?? draft.detail,
    }),
    detailDigest: detailDigestOf(detail),
    hasOwnDetail: isTelling(detail) || undefined,
    headingDigest,
    ownId,
    wave,
    haltsList,
    detail,
    sections,
    ticks,
    file,
  };
}

function describeUnknownStatuses(drafts: readonly Draft[]): string[] {
  const unknown = drafts.filter(({ unknownStatus }) => unknownStatus !== undefined);
  if (unknown.length === 0) return [];
  const words = [...new Set(unknown.map(({ unknownStatus }) => unknownStatus))];
  const named = words.slice(0, MOST_NAMED).map((word) => {
    const {
      file,
      line,
      title = '',
    } = unknown.find(({ unknownStatus }) => unknownStatus === word) ?? {};
    return `\n  '${word ?? ''}', first in ${file ?? `line ${line ?? 1}`}: ${oneLine(title, 50)}`;
  });
  const rest = words.length > MOST_NAMED ? `\n  and ${words.length - MOST_NAMED} more` : '';
  return [
    `${counted(unknown.length, 'task has', 'tasks have')} a status that is not known, and will not be run:${named.join('')}${rest}`,
  ];
}

/** For each draft, the ids of the tasks that it names. */
function resolveDependencies(
  drafts: readonly Draft[],
  ids: readonly string[],
  warn: (message: string) => void,
): string[][] {
  const tasks = drafts.map((draft, at) => ({
    id: ids[at] ?? '',
    ownId: draft.ownId,
    title: draft.title,
    at,
    draft,
  }));
  const find = findTasks(tasks);
  const parts = new Map(
    tasks.flatMap(({ id, draft: { partIds = [] } }) => partIds.map((part) => [slugOf(part), id])),
  );

  return tasks.map(({ id: own, at, draft: { dependencies, status, line } }) => {
    const found = dependencies.flatMap(({ name, ifUnknown }) => {
      // Of several that share a name, the nearest one above is meant.
      const named = find(name);
      const whole = (
        named.findLast((task) => task.at < at) ??
        named.find((task) => task.at > at) ??
        named[0]
      )?.id;
      const id = whole ?? parts.get(slugOf(name));
      if (id !== undefined)
        return id === own && (whole === undefined || ifUnknown === 'ignore') ? [] : id;
      if (ifUnknown === 'ignore' || !canRun(status)) return [];
      const problem = `task '${own}' depends on '${oneLine(name, 60)}', which is not in the file.`;
      if (ifUnknown === 'refuse') throw new TaskFileError(problem + didYouMean(name, ids), line);
      warn(`${problem} It will not wait for that.`);
      return [];
    });
    return [...new Set(found)];
  });
}
