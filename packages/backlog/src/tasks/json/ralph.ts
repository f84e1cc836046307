import type { Draft } from '../draft.js';
import { paragraphs, sharedFields } from './fields.js';
import type { JsonValue } from './value.js';

/** The stories of a `prd.json`, the lowest priority first. */
export function readRalph(prd: JsonValue, stories: readonly JsonValue[]): Draft[] {
  const heading = prd.get('project').text ?? prd.get('name').text ?? '';
  const sections = [{ heading, prose: prd.get('description').text ?? '' }];
  return stories
    .map((story) => ({ story, priority: priorityOf(story) }))
    .sort((a, b) => a.priority - b.priority)
    .map(({ story }) => {
      const passes = story.get('passes').text?.toLowerCase() === 'true';
      const criteria = story
        .get('acceptanceCriteria')
        .items.flatMap(({ text }) => (text ? `- ${text}` : []));
      return {
        ...sharedFields(story, { id: 'id', dependencies: 'dependsOn' }),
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
