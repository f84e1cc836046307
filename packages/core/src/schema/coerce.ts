import { isMapping } from '../yaml/tree.js';
import type { Schema } from './builders.js';

const NUMBER = /^[-+]?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

/**
 * Gives each scalar the type that its key wants. Deciding by the key rather than by the spelling
 * is what lets `enabled: no`, `timeout_seconds: "60"` and `model: 4.10` all mean what was intended.
 * Returns a copy in which no value is shared, and a known key with no value is left out.
 */
export function coerce(value: unknown, given: Schema | undefined, root: Schema): unknown {
  const schema = (given?.$ref ? root.definitions?.[given.$ref.split('/')[2] ?? ''] : given) ?? {};
  if (typeof value === 'string') return coerceScalar(value, schema);
  if (Array.isArray(value)) return value.map((item) => coerce(item, schema.items, root));
  if (!isMapping(value)) return value;
  const { properties = {}, additionalProperties } = schema;
  const others = additionalProperties === false ? undefined : additionalProperties;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => {
      const known = Object.hasOwn(properties, key) ? properties[key] : undefined;
      return known && item === null ? [] : [[key, coerce(item, known ?? others, root)]];
    }),
  );
}

function coerceScalar(typed: string, schema: Schema): unknown {
  const types = [schema.type].flat();
  const word = typed.trim().toLowerCase();
  if (types.includes('boolean')) {
    if (['true', 'yes', 'on'].includes(word)) return true;
    if (['false', 'no', 'off'].includes(word)) return false;
  }
  if ((types.includes('number') || types.includes('integer')) && NUMBER.test(word)) {
    return Number(word.replaceAll('_', ''));
  }
  return schema.enum?.find((choice) => String(choice).toLowerCase() === word) ?? typed;
}
