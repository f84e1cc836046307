import { sortedBy, type Draft, type Drafts, type ReaderOptions } from '../draft.js';
import { countMatches, requireAtMost, requireFewEnough } from '../limits.js';
import {
  fieldFor,
  indexOfRole,
  priorityRank,
  readRecords,
  textOf,
  type TaskRecord,
} from '../records/record.js';
import { Lines } from '../text-lines.js';
import { readRalph } from './ralph.js';
import { recordOf } from './record.js';
import { findTag, readTaskmaster } from './taskmaster.js';
import { JsonValue } from './value.js';

/** A whole object on the first line, and another on the next. */
const JSON_LINES = /^\s*(?:\/\/.*[\r\n]\s*)*\{.*\}[ \t]*[\r\n]\s*(?:\/\/.*[\r\n]\s*)*\{/;

/** `undefined` if the JSON holds no tasks. */
export function readJsonTasks(text: string, options: ReaderOptions): Drafts | undefined {
  requireAtMost('JSON values', countValues(text));
  if (JSON_LINES.test(text)) return readIssues(parseLines(text).filter(hasTitle));
  const file = JsonValue.parse(text);
  if (file.type === 'Array')
    return file.items.length === 0
      ? { format: 'issues', drafts: [], warnings: [] }
      : readIssues(file.items);
  const stories = file.get('userStories').items;
  requireFewEnough(stories.length);
  if (stories.length > 0)
    return { format: 'ralph', drafts: readRalph(file, stories), warnings: [] };
  const { tag, tasks = [] } = findTag(file, options) ?? {};
  requireFewEnough(tasks.length);
  if (tasks.some(({ keys }) => keys.includes('title')))
    return { format: 'taskmaster', drafts: readTaskmaster(tasks), warnings: [], tag };
  const lists = file.entries.filter(
    ([key, value]) =>
      /^(?:tasks|issues|items|stories|todos|features|tickets)$/.test(key) &&
      value.items.some(hasTitle),
  );
  return readIssues(lists.length === 1 ? (lists[0]?.[1].items ?? []) : [file]);
}

/** A list of things with names is not yet a list of tasks: one of them must have a status, or be an issue. */
function readIssues(items: readonly JsonValue[]): Drafts | undefined {
  requireFewEnough(items.length);
  const isIssue = (item: JsonValue): boolean =>
    item.keys.includes('title') &&
    item.keys.some((key) => /^(?:number|body|description)$/.test(key));
  if (
    !items.some(
      (item) => hasTitle(item) && (isIssue(item) || indexOfRole(item.keys, 'status') >= 0),
    )
  )
    return undefined;
  // GitHub's own list of issues holds the pull requests too.
  const records = items
    .filter((item) => item.get('pull_request').type !== 'Object')
    .map((item) => withState(recordOf(item), item));
  return { format: 'issues', drafts: inOrder(records), warnings: [] };
}

/** beads takes the lowest priority number first. Other trackers' lists are in the order that was asked for. */
function inOrder(records: readonly TaskRecord[]): Draft[] {
  const isBeads = records.some((record) => textOf(record, 'issue type') !== undefined);
  return readRecords(
    isBeads ? sortedBy(records, (record) => [priorityRank(textOf(record, 'priority'))]) : records,
  );
}

/** `gh` leaves the state out unless it is asked for, and marking the issue done then adds it. */
function withState(record: TaskRecord, item: JsonValue): TaskRecord {
  if (fieldFor(record, 'status')) return record;
  const state = { name: 'state', text: '', set: () => item.set('state', '"CLOSED"') };
  return { ...record, fields: [...record.fields, state] };
}

function hasTitle({ keys }: JsonValue): boolean {
  return indexOfRole(keys, 'title') >= 0;
}

function parseLines(text: string): JsonValue[] {
  requireAtMost('rows', countMatches(text, /^[ \t]*\{/gm));
  const lines = new Lines(text);
  return lines.all.flatMap((line, at) =>
    /^\s*(?:\/\/|$)/.test(line)
      ? []
      : JsonValue.parse(line, { offset: lines.offsetOf(at), linesAbove: at }),
  );
}

/** Every value but the outermost follows a comma or a bracket that is outside any string. */
function countValues(text: string): number {
  let count = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '\\') at++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && ',[{'.includes(character)) count++;
  }
  return count;
}
