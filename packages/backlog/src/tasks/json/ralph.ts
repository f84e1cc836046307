import { sortedBy, type Draft } from '../draft.js';
import { commonFields, paragraphs } from '../records/record.js';
import { recordOf } from './record.js';
import type { JsonValue } from './value.js';

/** The stories of a `prd.json`, the lowest priority first. Ralph orders stories by what they build on, so each priority is a wave. */
export function readRalph(prd: JsonValue, stories: readonly JsonValue[]): Draft[] {
  const heading = prd.get('project').text ?? prd.get('name').text ?? '';
  const sections = [{ heading, prose: prd.get('description').text ?? '' }];
  return sortedBy(stories, (story) => [priorityOf(story)]).map((story) => {
    const passes = story.get('passes').text?.toLowerCase() === 'true';
    const criteria = story
      .get('acceptanceCriteria')
      .items.flatMap(({ text }) => (text ? `- ${text}` : []));
    return {
      ...commonFields(recordOf(story)),
      wave: priorityOf(story),
      status: passes ? 'done' : 'open',
      detail: paragraphs(
        ['', story.get('description').text],
        ['Acceptance criteria', criteria.join('\n')],
        ['Notes', story.get('notes').text],
      ),
      sections,
      ticks: passes ? [] : [story.set('passes', 'true')],
    };
  });
}

function priorityOf(story: JsonValue): number {
  const priority = Number(story.get('priority').text?.replace(/^P/i, ''));
  return Number.isNaN(priority) ? Number.MAX_SAFE_INTEGER : priority;
}
