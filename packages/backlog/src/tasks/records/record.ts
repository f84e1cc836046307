// A row of a table, a JSON object and a file's front matter are all named fields, and are read alike.
import { oneLine } from '@cli-router/core/internal';
import {
  globsIn,
  HINT_KEYS,
  isHintValue,
  TaskFileError,
  type Dependency,
  type Draft,
  type Hints,
} from '../draft.js';
import { requireFewEnough } from '../limits.js';
import { doneWordOf, readStatus, statusNamed, wordsOf } from '../status.js';
import type { TextEdit } from '../task.js';

export interface Field {
  readonly name: string;
  readonly text: string;
  /** Its values, where the format itself has lists. */
  readonly items?: readonly string[] | undefined;
  /** The edit that gives it another value. */
  readonly set?: (text: string) => TextEdit;
}

export interface TaskRecord {
  readonly fields: readonly Field[];
  readonly line: number;
}

/** The names that trackers and people give to each field, the surest first. */
const NAMES = {
  title:
    'title, summary, task name, task title, task, todo, to do, name, subject, work item, action item, item, story, user story, feature, issue, action, content, text, task description, description',
  id: 'issue key, key, identifier, iid, number, task id, id, issue id, story id, ticket, #, no, nr, ref',
  status:
    'status, state, task status, done, completed, complete, passes, is done, is completed, finished, closed, progress',
  dependencies:
    'depends on, dependencies, depends, deps, blocked by, prerequisites, inward issue link blocks',
  parent: 'parent task id, parent key, parent issue, parent id, parent',
  url: 'html url, web url, url',
};
type Role = keyof typeof NAMES;

const ROLES = new Map(
  (Object.keys(NAMES) as Role[]).flatMap((role) =>
    NAMES[role].split(', ').map((name, rank) => [name, { role, rank }] as const),
  ),
);
const MAIN_TEXT = /^(?:description|body|details?|task description)$/;
const MORE_TEXT =
  /\b(?:notes?|acceptance|criteria|design|steps|files?|scope|deliverables?|verification|test strategy)\b/;
/** Some exports have no status, and give only the day on which a task ended. */
const END_DATE = /^(?:(?:completed|closed|done) (?:at|on|date)|date (?:completed|closed|done))$/;
const PRIORITIES = ['critical', 'high', 'medium', 'low'];

/** Which of these columns or keys plays a role; -1 if none does. */
export function indexOfRole(names: readonly string[], role: Role): number {
  let index = -1;
  let surest = Infinity;
  names.forEach((name, at) => {
    const found = ROLES.get(keyOf(name));
    if (found?.role !== role || found.rank >= surest) return;
    index = at;
    surest = found.rank;
  });
  return index;
}

export function fieldFor({ fields }: TaskRecord, role: Role): Field | undefined {
  return fields[
    indexOfRole(
      fields.map(({ name }) => name),
      role,
    )
  ];
}

export function textOf({ fields }: TaskRecord, key: string): string | undefined {
  return fields.find(({ name }) => keyOf(name) === key)?.text;
}

/** The most urgent is the lowest, whether priorities are words or numbers. */
export function priorityRank(priority = ''): number {
  const rank = /^p?\d+(?:\.\d+)?$/i.test(priority)
    ? Number(priority.replace(/^p/i, ''))
    : PRIORITIES.indexOf(priority.toLowerCase());
  return rank === -1 ? PRIORITIES.indexOf('medium') : rank;
}

/**
 * A draft for each record, in their order.
 * @param isDetail Whether a field with no role is for the agent. By default only one with a known name is.
 */
export function readRecords(
  records: readonly TaskRecord[],
  isDetail: (key: string) => boolean = (key) => MORE_TEXT.test(key),
): Draft[] {
  requireFewEnough(records.length);
  const done = doneWordOf(records.flatMap((record) => fieldFor(record, 'status')?.text ?? []));
  const drafts = records.map((record): Draft => {
    const title = fieldFor(record, 'title');
    const field = fieldFor(record, 'status');
    const { status, unknownStatus } = readStatus(statusText(record, field));
    const url = fieldFor(record, 'url')?.text;
    const texts = record.fields.flatMap((each) => {
      const key = keyOf(each.name);
      if (each === title) return [];
      if (MAIN_TEXT.test(key)) return [['', each.text] as const];
      return !ROLES.has(key) && isDetail(key) ? [[each.name, each.text] as const] : [];
    });
    return {
      status,
      unknownStatus,
      ...commonFields(record),
      detail: paragraphs(...texts),
      sections: [],
      ticks: field?.set && status !== 'done' ? [field.set(doneValue(field, done))] : [],
      // A commit says that it closes this address, so a link to anything but an issue is left out.
      url: isIssue(record, url) ? url : undefined,
    };
  });
  return withFamilies(
    drafts,
    records.map((record) => fieldFor(record, 'parent')?.text),
  );
}

/** What every kind of record says in the same way. */
export function commonFields(
  record: TaskRecord,
): Pick<Draft, 'ownId' | 'title' | 'hints' | 'dependencies' | 'may_change' | 'line'> {
  const title = fieldFor(record, 'title')?.text;
  if (!title) throw new TaskFileError("a task needs a 'title'.", record.line);
  const globs = record.fields.find(({ name, text }) => name === 'may_change' && text !== '');
  return {
    ownId: idFrom(fieldFor(record, 'id')?.text ?? '') || undefined,
    title,
    hints: hintsOf(record),
    may_change: globs && (globs.items ?? [globs.text]).flatMap(globsIn),
    dependencies: record.fields
      .filter(({ name }) => ROLES.get(keyOf(name))?.role === 'dependencies')
      .flatMap(dependenciesIn),
    line: record.line,
  };
}

/** Paragraphs, each under its label if it has one. Those with no text are left out. */
export function paragraphs(
  ...parts: readonly (readonly [label: string, text: string | undefined])[]
): string {
  return parts
    .flatMap(([label, text]) => (text ? `${label && `${label}:\n`}${text}` : []))
    .join('\n\n');
}

/** Every row of a table has the same names. */
const keys = new Map<string, string>();

function keyOf(name: string): string {
  const known = keys.get(name);
  if (known !== undefined) return known;
  if (keys.size > 1000) keys.clear();
  const key = wordsOf(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')) || name.trim();
  keys.set(name, key);
  return key;
}

function statusText({ fields }: TaskRecord, status: Field | undefined): string {
  if (status?.text) return status.text;
  return fields.some(({ name, text }) => END_DATE.test(keyOf(name)) && /[1-9]/.test(text))
    ? 'done'
    : '';
}

function idFrom(text: string): string {
  return oneLine(text, 100)
    .replace(/^#(?=\w)|^[-–—]$/, '')
    .replace(/[\s,]+/g, '-');
}

function isIssue({ fields }: TaskRecord, url = ''): boolean {
  return (
    url !== '' &&
    (/\/issues\/\d+$/.test(url) || fields.some(({ name }) => name === 'number' || name === 'iid'))
  );
}

/** A field named "Done" is answered, not given a status. */
function doneValue({ name, text }: Field, usual: string): string {
  const isQuestion = statusNamed(name) === 'done';
  return isQuestion && text === '' && usual === 'Done' ? 'Yes' : usual;
}

function dependenciesIn({ name, text, items }: Field): Dependency[] {
  const ifUnknown = name === 'depends_on' ? 'refuse' : 'warn';
  return (items ?? text.split(/[,;\n]/))
    .map((each) => each.trim().replace(/^#(?=\w)/, ''))
    .filter((each) => !/^(?:|none|n\/a|[-–—]+)$/i.test(each))
    .map((each) => ({ name: each, ifUnknown }));
}

function hintsOf({ fields, line }: TaskRecord): Hints {
  const hints: Hints = {};
  for (const { name, text } of fields) {
    const key = HINT_KEYS.find((each) => each === name);
    // Under `effort`, a number or a phrase is somebody's estimate.
    if (key === undefined || /^[\d.]*$|^(?:true|false)$/.test(text)) continue;
    if (isHintValue(text)) hints[key] = text;
    else if (key !== 'effort' || text.startsWith('-'))
      throw new TaskFileError(`'${key}' must be one name, not '${oneLine(text, 60)}'.`, line);
  }
  return hints;
}

/** A parent, such as an epic, comes after its children, and they wait for whatever it waits for. */
function withFamilies(drafts: readonly Draft[], parents: readonly (string | undefined)[]): Draft[] {
  if (!parents.some(Boolean)) return [...drafts];
  const copies = drafts.map((draft) => ({ ...draft, dependencies: [...draft.dependencies] }));
  const byId = new Map(
    copies.map((copy, at) => [
      copy.ownId?.toLowerCase(),
      { copy, own: drafts[at]?.dependencies ?? [] },
    ]),
  );
  const childIds = new Set(drafts.flatMap(({ ownId }, at) => (parents[at] ? ownId : [])));
  copies.forEach((child, at) => {
    const id = parents[at]?.toLowerCase();
    const parent = id ? byId.get(id) : undefined;
    if (
      !parent ||
      child.ownId === undefined ||
      child.dependencies.some(({ name }) => name.toLowerCase() === id)
    )
      return;
    child.dependencies.push(...parent.own.filter(({ name }) => !childIds.has(name)));
    parent.copy.dependencies.push({ name: child.ownId, ifUnknown: 'ignore' });
  });
  return copies;
}
