import { oneLine } from '../text/display.js';
import { didYouMean } from '../text/suggest.js';
import { isMapping } from '../yaml/tree.js';
import { NOT_BLANK, type Schema } from './builders.js';

/** The fields that we read of an error from ajv in verbose mode. */
export interface SchemaError {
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
export function explain({ keyword, params, parentSchema: schema, data }: SchemaError): string {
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
