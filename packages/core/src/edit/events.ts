import { boolCoreTag, constructFromEvents, FAILSAFE_SCHEMA, floatCoreTag } from 'js-yaml';
import { intCoreTag, mergeTag, NOT_RESOLVED, nullCoreTag } from 'js-yaml';
import type { Event, ScalarTagDefinition } from 'js-yaml';
import { MAX_NODES } from '../yaml/limits.js';
import { parseLeniently } from '../yaml/parse.js';

/** `model: 4.10` stays text, or a copy of it would say 4.1. */
function unlessRespelt(tag: ScalarTagDefinition<number>): ScalarTagDefinition<number> {
  return {
    ...tag,
    resolve: (source, ...rest) => {
      const value = tag.resolve(source, ...rest);
      return String(value) === source ? value : NOT_RESOLVED;
    },
  };
}

const SCHEMA = FAILSAFE_SCHEMA.withTags(
  [nullCoreTag, boolCoreTag, mergeTag],
  [intCoreTag, floatCoreTag].map(unlessRespelt),
);

const OFFSET = /^(?:start|(?:value|anchor|tag)(?:Start|End))$/;

/** The events of a text, read as leniently as a config is, with offsets into it as it is written. */
export function eventsOf(written: string): Event[] {
  const { text: indented, events } = parseLeniently(written);
  if (indented === written) return events;
  const offsets = offsetsIn(written, indented);
  return events.map(
    (event) =>
      Object.fromEntries(
        Object.entries(event).map(([key, value]) => [
          key,
          OFFSET.test(key) ? (offsets[Number(value)] ?? value) : value,
        ]),
      ) as Event,
  );
}

/** For each offset in `indented`, which is `written` with spaces added, the one in `written`. */
function offsetsIn(written: string, indented: string): Uint32Array {
  let next = 0;
  return Uint32Array.from({ length: indented.length + 1 }, (_, offset) =>
    indented[offset] === written[next] ? next++ : next,
  );
}

/** The plain data of the first document that is not empty. */
export function dataOf(source: string, events: Event[]): unknown {
  const options = { source, schema: SCHEMA, maxTotalMergeKeys: MAX_NODES };
  return constructFromEvents(events, options).find((document) => document !== null) ?? null;
}
