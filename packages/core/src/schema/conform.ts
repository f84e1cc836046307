import * as generated from '../generated/validators.js';
import { oneLine } from '../text/display.js';
import { didYouMean } from '../text/suggest.js';
import type { Problems } from '../yaml/problems.js';
import { isMapping } from '../yaml/tree.js';
import { NOT_BLANK, type Schema } from './builders.js';
import type { RawConfig, RawPlan } from './raw.js';
import { configSchema, planSchema } from './schemas.js';

interface Validator {
  (value: unknown): boolean;
  readonly errors?: readonly SchemaError[] | null;
}

export function conformConfig(value: unknown, problems: Problems): RawConfig {
  return conform(value, configSchema, generated.validateConfig, problems);
}

export function conformPlan(value: unknown, problems: Problems): RawPlan {
  return conform(value, planSchema, generated.validatePlan, problems);
}

/**
 * Reports every value that breaks the schema and returns the document without them, so that the
 * cross-field rules can still run and report theirs in the same breath.
 */
function conform(value: unknown, schema: Schema, validate: Validator, problems: Problems): object {
  const holder = { document: coerce(value, schema, schema) };
  // Removing a required value makes its parent invalid in turn, hence the later passes.
  for (let first = true; !validate(holder.document); first = false) {
    const found = (validate.errors ?? []).map((error) => ({ error, ...follow(holder, error) }));
    let removed = false;
    for (const { error, path, parent, key } of found) {
      const unknownKey = error.params.additionalProperty;
      if (unknownKey !== undefined) {
        if (first) problems.warn([...path, unknownKey], explain(error));
        continue;
      }
      if (first) problems.malformed(path, explain(error));
      if (path.length === 0) return {};
      if (Array.isArray(parent) && !Object.hasOwn(parent, key)) continue;
      // A list keeps a hole, which `map` and `flatMap` skip, so later entries keep their lines.
      removed = Reflect.deleteProperty(parent, key);
    }
    if (!removed) break;
  }
  return holder.document as object;
}

function follow(
  holder: object,
  { instancePath }: SchemaError,
): { path: (string | number)[]; parent: object; key: string } {
  const path: (string | number)[] = [];
  let parent = holder;
  let key = 'document';
  for (const segment of instancePath.split('/').slice(1)) {
    parent = Reflect.get(parent, key) as object;
    key = segment.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(Array.isArray(parent) ? Number(key) : key);
  }
  return { path, parent, key };
}

const NUMBER = /^[-+]?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

/**
 * Gives each scalar the type that its key wants. Deciding by the key rather than by the spelling
 * is what lets `enabled: no`, `timeout_seconds: "60"` and `model: 4.10` all mean what was intended.
 * Returns a copy in which no value is shared, and a known key with no value is left out.
 */
function coerce(value: unknown, given: Schema | undefined, root: Schema): unknown {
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

/** The fields that we read of an error from ajv in verbose mode. */
interface SchemaError {
  readonly keyword: string;
  readonly instancePath: string;
  readonly params: { readonly additionalProperty?: string; readonly missingProperty?: string };
  readonly parentSchema: Schema;
  readonly data: unknown;
}

const TYPE_WORDS = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping',
  null: 'nothing',
} as const;

/** Says what was expected and what was found, in the user's terms. */
function explain({ keyword, params, parentSchema: schema, data }: SchemaError): string {
  const expected = (what: string): string => `expected ${what}, found ${describe(data)}.`;
  if (schema.enum) {
    const choices = schema.enum.map(String);
    const suggestion = typeof data === 'string' ? didYouMean(data, choices) : '';
    return expected(`one of ${choices.join(', ')}`) + suggestion;
  }
  switch (keyword) {
    case 'additionalProperties':
      return `unknown key.${didYouMean(params.additionalProperty ?? '', Object.keys(schema.properties ?? {}))}`;
    case 'required':
      return `needs '${params.missingProperty ?? ''}'.`;
    case 'not':
      return schema.description ?? 'is not supported.';
    case 'minItems':
      return 'expected at least one entry.';
    case 'minimum':
      return expected(`${schema.minimum ?? 0} or more`);
    case 'exclusiveMinimum':
      return expected('a number above 0');
    case 'pattern':
      return schema.pattern === NOT_BLANK
        ? 'must not be empty.'
        : expected(`something like ${schema.examples?.join(' or ') ?? ''}`);
    default: {
      const types = [schema.type ?? []].flat();
      const hint = types.includes('string') ? quotingHint(data) : '';
      return expected(types.map((type) => TYPE_WORDS[type]).join(' or ')) + hint;
    }
  }
}

function describe(data: unknown): string {
  if (data === null) return 'nothing';
  if (typeof data === 'object') return Array.isArray(data) ? 'a list' : 'a mapping';
  return typeof data === 'string' ? `'${oneLine(data, 60)}'` : JSON.stringify(data);
}

/** YAML reads `{prompt}` and `Note: this` as mappings, and `~` as nothing. */
function quotingHint(data: unknown): string {
  const entries = isMapping(data) ? Object.entries(data) : [];
  const [key, value] = entries[0] ?? [];
  if (value === null) return ` Put quotes around it: "{${oneLine(key ?? '', 60)}}".`;
  return data === null || entries.length === 1 ? ' If it is text, put quotes around it.' : '';
}
