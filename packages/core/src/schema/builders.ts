type TypeName = 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object' | 'null';

/** The part of JSON Schema (draft 7) that our schemas use. */
export interface Schema<Value = unknown> {
  /** Never set. It carries the type of the values that the schema allows, for `ValueOf`. */
  readonly valueType?: Value;
  readonly $schema?: string;
  readonly $ref?: string;
  readonly title?: string;
  readonly description?: string;
  readonly definitions?: Properties;
  readonly type?: TypeName | readonly TypeName[];
  readonly enum?: readonly (string | number)[];
  readonly pattern?: string;
  /** For editors and the manual. The readers apply it, and a test holds the two together. */
  readonly default?: string | number | boolean;
  readonly examples?: readonly string[];
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly items?: Schema;
  readonly minItems?: number;
  readonly properties?: Properties;
  readonly patternProperties?: Properties;
  readonly additionalProperties?: Schema | false;
  readonly required?: readonly string[];
  readonly not?: Schema;
}
export type Properties = Readonly<Record<string, Schema>>;

export type ValueOf<Of> = Of extends Schema<infer Value> ? Value : never;

type Fields<Of, Needed extends keyof Of> = { [Key in keyof Of]?: ValueOf<Of[Key]> } & {
  [Key in Needed]: ValueOf<Of[Key]>;
};

export const NOT_BLANK = String.raw`\S`;

export function text(description: string): Schema<string> {
  return { type: 'string', description };
}

export function name(description: string): Schema<string> {
  return { type: 'string', pattern: NOT_BLANK, description };
}

export function texts(description: string): Schema<string[]> {
  return list<string>({ type: 'string' }, description);
}

export function patterned(
  pattern: string,
  examples: readonly string[],
  description: string,
): Schema<string> {
  return { type: 'string', pattern, examples, description };
}

export function flag(description: string): Schema<boolean> {
  return { type: 'boolean', description };
}

export function count(minimum: number, description: string): Schema<number> {
  return { type: 'integer', minimum, description };
}

export function amount(description: string): Schema<number> {
  return { type: 'number', minimum: 0, description };
}

export function seconds(description: string): Schema<number> {
  return { type: 'number', exclusiveMinimum: 0, description };
}

export function choice<const Word extends string>(
  values: readonly Word[],
  description: string,
  usual?: NoInfer<Word>,
): Schema<Word> {
  return { enum: values, description, ...(usual && { default: usual }) };
}

export function byDefault<Value>(
  value: string | number | boolean,
  schema: Schema<Value>,
): Schema<Value> {
  return { ...schema, default: value };
}

export function list<Item>(items: Schema<Item>, description: string): Schema<Item[]> {
  return { type: 'array', items, description };
}

/** A mapping with known keys. Those that start with `x-` are the user's. */
export function record<Of extends Properties, Needed extends keyof Of & string = never>(
  properties: Of,
  required: readonly Needed[] = [],
): Schema<Fields<Of, NoInfer<Needed>>> {
  return {
    type: 'object',
    properties,
    patternProperties: { '^x-': {} },
    additionalProperties: false,
    ...(required.length > 0 && { required }),
  };
}

/** A mapping whose keys are names that the user chooses. */
export function named<Value>(
  values: Schema<Value>,
  description: string,
): Schema<Record<string, Value>> {
  return { type: 'object', additionalProperties: values, description };
}

/** A mapping for which a text may stand. */
export function orText<Value, Text extends string = string>(
  mapping: Schema<Value>,
): Schema<Value | Text> {
  return { ...mapping, type: ['string', 'object'] };
}

/** Refers to one of `definitions`, which the whole schema must then hold. */
export function ref<Of extends Properties, Name extends keyof Of & string>(
  _definitions: Of,
  definition: Name,
): Schema<ValueOf<Of[Name]>> {
  return { $ref: `#/definitions/${definition}` };
}
