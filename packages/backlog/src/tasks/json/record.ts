import type { Field, TaskRecord } from '../records/record.js';
import type { JsonValue } from './value.js';

/** The kinds of link that keep a bead from being ready. The others only relate two of them. */
const BLOCKING_LINKS = new Set([undefined, 'blocks', 'conditional-blocks', 'waits-for']);

export function recordOf(object: JsonValue): TaskRecord {
  const fields = object.entries.map(([name, value]) => fieldOf(object, name, value));
  const parents = object
    .get('dependencies')
    .items.flatMap((link) => linkedId(link, (type) => type === 'parent-child') ?? []);
  return {
    fields: [...fields, ...parents.map((text) => ({ name: 'parent', text }))],
    line: object.line,
  };
}

export function fieldOf(object: JsonValue, name: string, value: JsonValue): Field {
  const items = value.items.flatMap(
    (item) => item.text ?? linkedId(item, (type) => BLOCKING_LINKS.has(type)) ?? [],
  );
  return {
    name,
    // Trackers give a status as an object with a name.
    text: value.text ?? value.get('name').text ?? items.join('\n'),
    items,
    set: (word) => {
      if (value.type === 'Boolean') return object.set(name, 'true');
      return value.type === 'Object'
        ? value.set('name', JSON.stringify(word))
        : object.set(name, JSON.stringify(word));
    },
  };
}

function linkedId(
  link: JsonValue,
  isWanted: (type: string | undefined) => boolean,
): string | undefined {
  const type = link.get('type').text ?? link.get('dependency_type').text;
  return isWanted(type) ? (link.get('depends_on_id').text ?? link.get('id').text) : undefined;
}
