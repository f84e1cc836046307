// A Markdown file may hold its tasks as headings, as boxes or in tables. This file decides which.
import path from 'node:path';
import { oneLine, counted } from '@cli-router/core/internal';
import { TaskFileError, type Drafts, type ReaderOptions } from '../draft.js';
import { LONGEST_TITLE } from '../limits.js';
import { readPage, readPages } from '../records/front-matter.js';
import { fieldFor } from '../records/record.js';
import { canRun, wordsOf } from '../status.js';
import type { Reading, TaskFormat } from '../task.js';
import { readBoxes, topBoxes } from './boxes.js';
import type { MarkdownTasks } from './context.js';
import { findTaskSections, readHeadings, within, type TaskSections } from './headings.js';
import { outlineOf, type Item, type Outline } from './outline.js';
import { findTaskTables, readTables, type TaskTable } from './tables.js';

/** What a file has that could be its tasks. */
interface Candidates {
  readonly outline: Outline;
  readonly headings: TaskSections;
  readonly boxes: readonly Item[];
  readonly tables: readonly TaskTable[];
}

const FORMATS: Record<Reading, TaskFormat> = {
  headings: 'sections',
  boxes: 'checklist',
  table: 'table',
};
const READINGS = ['headings', 'boxes', 'table'] as const;
const MOST_NAMED = 5;
/** Beside a longer list than this, a few numbered headings are only its commentary. */
const MOST_BOXES_FOR_EACH_HEADING = 8;
const LIST_NAME = /\b(?:to ?dos?|tasks|task list|backlog|roadmap|issues|bugs|improvements)\b/i;
const ORDER =
  /^(?:add|allow|build|change|clean|convert|create|define|delete|document|drop|enable|extract|fix|handle|implement|improve|make|migrate|move|refactor|remove|rename|replace|rewrite|set up|show|split|support|update|upgrade|wire|write)\s/i;
const PLAN_NAME = /\b(?:plans?|implementation|migration|refactor\w*|spec|prd)\b/;
const MANUAL_NAME =
  /\b(?:readme|contributing|install(?:ation)?|tutorials?|guides?|how ?to|walkthrough|quick ?start|get(?:ting)? started|lessons?|workshop|runbook)\b/;
const TO_THE_READER = /\b(?:you(?:r|['’]ll|['’]ve)?|let['’]s|congratulations)\b/i;
/** What stands above boxes that say how to judge work, and not what to do. */
const CRITERIA =
  /\b(?:acceptance|criteria|definition of done|done when|verification|manual(?:ly)? test\w*|test(?:ing)? (?:by hand|checklist))\b/i;

/**
 * `undefined` if the text has no tasks.
 * @param knownTitles Those that a backlog has read from it.
 * @throws {TaskFileError} if it can be read in two ways, and nothing says which.
 */
export function readMarkdownTasks(
  text: string,
  options: ReaderOptions,
  knownTitles: ReadonlySet<string>,
): Drafts | undefined {
  const outline = outlineOf(text);
  const candidates = {
    outline,
    headings: findTaskSections(outline),
    boxes: topBoxes(outline),
    tables: findTaskTables(outline),
  };
  const readers = {
    headings: () => readHeadings(outline, candidates.headings),
    boxes: () => readBoxes(outline),
    table: () => readTables(outline, candidates.tables),
  };
  const cache = new Map<Reading, MarkdownTasks>();
  const read = (reading: Reading): MarkdownTasks =>
    cache.get(reading) ?? (cache.set(reading, readers[reading]()), read(reading));

  const likely = likelyReadings(candidates, options.name ?? '');
  const chosen =
    options.readAs ??
    (options.group && candidates.boxes.length > 0 ? 'boxes' : undefined) ??
    readingThatGave(knownTitles, likely, read);
  const page =
    chosen === undefined && /^id\s*:/im.test(text.slice(0, 2000)) ? readPage(text) : undefined;
  if (page && fieldFor(page, 'id') && candidates.headings.kind !== 'task')
    return { format: 'files', drafts: readPages([page]), warnings: [] };
  const reading =
    chosen ?? likely.find((each) => likely.length === 1 || each === options.chosenBefore);
  if (reading === undefined && likely.length > 1) throw ambiguity(likely, read);
  if (reading === undefined) return undefined;

  const found = read(reading);
  if (found.drafts.length === 0 && options.readAs)
    throw new TaskFileError(
      `has no tasks as ${reading === 'table' ? 'a table' : reading}; leave out --tasks.`,
    );
  if (found.drafts.length === 0) return undefined;
  const passedOver = reading === 'boxes' && !options.readAs ? describeBareSections(candidates) : [];
  return {
    format: FORMATS[reading],
    drafts: found.drafts,
    warnings: [...(found.warnings ?? []), ...describeStrays(outline, found), ...passedOver],
  };
}

/** One reading if the file is clear, several if it is not, and none if it holds no tasks. */
function likelyReadings(candidates: Candidates, name: string): Reading[] {
  const { outline, headings, boxes, tables } = candidates;
  const { kind, sections } = headings;
  if (kind === 'task') return ['headings'];
  const criteria = criteriaAmong(candidates);
  const work = boxes.filter((box) => !criteria.has(box));
  const mostHold = (spans: readonly (Item | TaskTable)[]): boolean =>
    within(sections, spans).filter((own) => own.length > 0).length >= sections.length / 2;
  const isPlan =
    sections.length > 0 &&
    !isManual(candidates, name) &&
    (kind === 'phase' ||
      looksLikeTasks(outline, headings, name, boxes.length + tables.length === 0));
  // Headings that hold the boxes or the tables only group them.
  const areFew = work.length > sections.length * MOST_BOXES_FOR_EACH_HEADING;
  const hasHeadings =
    isPlan &&
    !areFew &&
    !mostHold(work) &&
    !mostHold(tables) &&
    (kind !== 'plain' || work.length + tables.length === 0);
  const rows = tables.reduce((sum, table) => sum + table.rows.length, 0);
  const hasTable = rows > work.length;
  const areOnlyCriteria = hasHeadings && work.length === 0 && mostHold(boxes);
  const has = {
    headings: hasHeadings,
    boxes: boxes.length > 0 && !areOnlyCriteria,
    table: hasTable,
  };
  return READINGS.filter((reading) => has[reading]);
}

/** A tutorial has steps and gives orders as a plan does, but it is named as one, or speaks to its reader. */
function isManual(
  { outline: { headings, lines }, headings: { kind, sections } }: Candidates,
  name: string,
): boolean {
  const areSteps = sections.every(({ heading }) => /^\P{L}*step\b/iu.test(heading.text));
  if (kind === 'phase' && !areSteps) return false;
  if (sections.some(({ label }) => label.marks.length > 0)) return false;
  const { dir, name: stem } = path.parse(name);
  const title = headings[0] === sections[0]?.heading ? '' : wordsOf(headings[0]?.text ?? '');
  const names = [wordsOf(path.basename(dir)), wordsOf(stem), title];
  if (names.some((each) => LIST_NAME.test(each) || PLAN_NAME.test(each))) return false;
  // "Write the user guide" is a goal.
  if (names.slice(1).some((each) => MANUAL_NAME.test(each) && !ORDER.test(each))) return true;
  const spoken = sections.filter((section) => TO_THE_READER.test(lines.textOf([section])));
  return areSteps && spoken.length > sections.length / 2;
}

/** Any document has headings, and many are numbered. A README must not be run. */
function looksLikeTasks(
  { headings, items }: Outline,
  { kind, sections, areChapters }: TaskSections,
  name: string,
  isAlone: boolean,
): boolean {
  const share = (test: (section: TaskSections['sections'][number]) => boolean): number =>
    sections.filter(test).length / sections.length;
  if (share(({ label }) => ORDER.test(label.title)) >= 0.5) return sections.length > 1;
  if (areChapters) return false;
  if (
    sections.some(({ label }) => label.marks.some(({ status }) => status === 'done')) &&
    kind === 'number'
  )
    return true;
  // A longer name only mentions such a word.
  const isListName = (text: string): boolean =>
    wordsOf(text).split(' ').length <= 4 && LIST_NAME.test(wordsOf(text));
  if (!isAlone || ![path.parse(name).name, headings[0]?.text ?? ''].some(isListName)) return false;
  // Under "Bugs" and "Ideas", the items are the tasks.
  const lists = within(sections, items);
  return (
    kind === 'number' ||
    (sections.filter(
      ({ label }, at) => label.title.split(' ', 3).length > 2 || lists[at]?.length === 0,
    ).length >
      sections.length / 2 &&
      sections[0]?.heading !== (sections.length === 1 ? headings[0] : undefined))
  );
}

function criteriaAmong({
  outline: { headings, paragraphs, items, lines },
  boxes,
}: Candidates): Set<Item> {
  const isInItem = new Uint8Array(lines.length);
  for (const { start, end, parent } of items) if (!parent) isInItem.fill(1, start, end);
  const leads = [...headings, ...paragraphs.filter(({ start }) => !isInItem[start])].sort(
    (a, b) => a.start - b.start,
  );
  const under = within(
    leads.map(({ start }, at) => ({ start, end: leads[at + 1]?.start ?? lines.length })),
    boxes,
  );
  let heading = '';
  const led = leads.flatMap((lead, at) => {
    if ('level' in lead) heading = lines.at(lead.start);
    return CRITERIA.test(`${heading}\n${lines.at(lead.end - 1)}`) ? (under[at] ?? []) : [];
  });
  return new Set([...led, ...boxes.filter(({ parent }) => parent && CRITERIA.test(parent.text))]);
}

/** A backlog goes on as it began, whatever the file has gained since, so that no work is paid for twice. */
function readingThatGave(
  titles: ReadonlySet<string>,
  likely: readonly Reading[],
  read: (reading: Reading) => MarkdownTasks,
): Reading | undefined {
  if (titles.size === 0) return undefined;
  let best: { reading?: Reading; count: number } = { count: 0 };
  for (const reading of new Set([...likely, ...READINGS])) {
    const own = read(reading).drafts.flatMap(({ title, writtenTitle = title }) => [
      title,
      writtenTitle,
    ]);
    const count = new Set(
      own.map((title) => oneLine(title, LONGEST_TITLE)).filter((title) => titles.has(title)),
    ).size;
    if (count > best.count) best = { reading, count };
    if (count > titles.size / 2) break;
  }
  return best.reading;
}

function ambiguity(
  readings: readonly Reading[],
  read: (reading: Reading) => MarkdownTasks,
): TaskFileError {
  const shown = readings.map((reading) => {
    const { drafts } = read(reading);
    const open = drafts.filter(({ status }) => status === 'open').length;
    const titles = drafts.slice(0, 3).map(({ title }) => `\n      ${oneLine(title, 70)}`);
    return `\n  --tasks ${reading}: ${counted(drafts.length, 'task')}, ${open} open${titles.join('')}${drafts.length > 3 ? '\n      …' : ''}`;
  });
  return new TaskFileError(
    `can be read in more than one way. Choose one, and the backlog will remember it:${shown.join('')}`,
  );
}

/** Names the open boxes that no open task holds, so that nobody takes them for done. */
function describeStrays({ lines, items, nearMisses }: Outline, { held }: MarkdownTasks): string[] {
  const isHeld = new Uint8Array(lines.length);
  for (const { start, end } of held) isHeld.fill(1, start, end);
  const boxes = items.flatMap(({ box, text }) =>
    text && box && canRun(box.status) ? box.line : [],
  );
  const strays = [...boxes, ...nearMisses].filter((line) => !isHeld[line]).sort((a, b) => a - b);
  const subject = strays.length === 1 ? '1 open box belongs' : `${strays.length} open boxes belong`;
  return strays.length === 0
    ? []
    : [`${subject} to no open task, and will not be run:${listLines(lines, strays)}`];
}

/** Names the phases that have no box, in a file whose other phases do. */
function describeBareSections({
  outline,
  headings: { kind, sections },
  boxes,
}: Candidates): string[] {
  const held = within(sections, boxes);
  const bare = sections.filter(
    ({ label }, at) => kind === 'phase' && held[at]?.length === 0 && label.marks.length === 0,
  );
  const known = new Set(sections.flatMap(({ label }, at) => (held[at]?.length ? label.id : [])));
  const lines = bare.filter(({ label }) => !known.has(label.id)).map(({ start }) => start);
  return lines.length === 0
    ? []
    : [
        `nothing will be run for ${counted(lines.length, 'heading')} with no box:${listLines(outline.lines, lines)}`,
      ];
}

function listLines(lines: Outline['lines'], numbers: readonly number[]): string {
  const named = numbers
    .slice(0, MOST_NAMED)
    .map((line) => `\n  line ${line + 1}: ${oneLine(lines.at(line), 70)}`);
  return (
    named.join('') +
    (numbers.length > MOST_NAMED ? `\n  and ${numbers.length - MOST_NAMED} more` : '')
  );
}
