import type { Draft, Drafts } from '../draft.js';
import { requireFewEnough } from '../limits.js';
import type { ParseTasksOptions } from '../parse.js';
import { sharedFields } from './fields.js';
import { readRalph } from './ralph.js';
import { findTag, readTaskmaster } from './taskmaster.js';
import { JsonValue } from './value.js';

/** `undefined` if the JSON is in none of the formats. */
export function readJsonTasks(text: string, options: ParseTasksOptions): Drafts | undefined {
  const file = JsonValue.parse(text);
  if (file.type === 'Array') {
    const issues = fewEnough(file.items);
    if (issues.some((issue) => issue.get('number').text === undefined)) return undefined;
    return { format: 'issues', drafts: issues.map(readIssue), warnings: [] };
  }
  const stories = fewEnough(file.get('userStories').items);
  if (stories.length > 0)
    return { format: 'ralph', drafts: readRalph(file, stories), warnings: [] };
  const { tag, tasks = [] } = findTag(file, options) ?? {};
  if (tasks.length === 0) return undefined;
  return { format: 'taskmaster', drafts: readTaskmaster(fewEnough(tasks)), warnings: [], tag };
}

/** Anyone may have written the body, so it is only text, and sets no route. */
function readIssue(issue: JsonValue): Draft {
  return {
    ...sharedFields(issue, { id: 'number' }),
    status: issue.get('state').text?.toLowerCase() === 'closed' ? 'done' : 'open',
    detail: issue.get('body').text ?? '',
    sections: [],
    ticks: [],
    url: issue.get('url').text,
  };
}

function fewEnough(tasks: JsonValue[]): JsonValue[] {
  requireFewEnough(tasks.length);
  return tasks;
}
