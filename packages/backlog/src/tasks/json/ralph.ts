import { sortedBy, type Draft } from '../draft.js';
import { commonFields, fieldFor, paragraphs, type Field } from '../records/record.js';
import { readStatus } from '../status.js';
import { recordOf } from './record.js';
import type { JsonValue } from './value.js';

/** The stories of a `prd.json`, the lowest priority first. Ralph orders stories by what they build on, so each priority is a wave. */
export function readRalph(prd: JsonValue, stories: readonly JsonValue[]): Draft[] {
  const heading = prd.get('project').text ?? prd.get('name').text ?? '';
  const sections = [{ heading, prose: prd.get('description').text ?? '' }];
  return sortedBy(stories, (story) => [priorityOf(story)]).map((story) => {
    const record = recordOf(story);
    const criteria = story
      .get('acceptanceCriteria')
      .items.flatMap(({ text }) => (text ? `- ${text}` : []));
    return {
      wave: priorityOf(story),
      ...commonFields(record),
      ...progressOf(story, fieldFor(record, 'status')),
      detail: paragraphs(
        ['', story.get('description').text],
        ['Acceptance criteria', criteria.join('\n')],
        ['Notes', story.get('notes').text],
      ),
      sections,
    };
  });
}

/** Ralph goes by `passes`. Its offshoots have a status instead, or beside it for a story that must wait. */
function progressOf(
  story: JsonValue,
  field: Field | undefined,
): Pick<Draft, 'status' | 'unknownStatus' | 'ticks'> {
  const passes = story.get('passes').text?.toLowerCase();
  if (passes === 'true') return { status: 'done', ticks: [] };
  const said = readStatus(field?.text ?? '');
  if (passes === undefined && field?.set)
    return { ...said, ticks: said.status === 'done' ? [] : [field.set('done')] };
  const ticks = [story.set('passes', 'true')];
  return said.status === 'done' ? { status: 'open', ticks } : { ...said, ticks };
}

function priorityOf(story: JsonValue): number {
  const priority = Number(story.get('priority').text?.replace(/^P/i, ''));
  return Number.isNaN(priority) ? Number.MAX_SAFE_INTEGER : priority;
}
