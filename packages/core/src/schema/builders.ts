type TypeName = 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object' | 'null';

/** The part of JSON Schema (draft 7) that our schemas use. */
export interface Schema {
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

export const NOT_BLANK = String.raw`\S`;

export function text(description: string): Schema {
  return { type: 'string', description };
}

export function name(description: string): Schema {
  return { type: 'string', pattern: NOT_BLANK, description };
}

export function texts(description: string): Schema {
  return list({ type: 'string' }, description);
}

export function flag(description: string): Schema {
  return { type: 'boolean', description };
}

export function count(minimum: number, description: string): Schema {
  return { type: 'integer', minimum, description };
}

export function seconds(description: string): Schema {
  return { type: 'number', exclusiveMinimum: 0, description };
}

export function choice(values: readonly string[], description: string): Schema {
  return { enum: values, description };
}

export function byDefault(value: string | number | boolean, schema: Schema): Schema {
  return { ...schema, default: value };
}

export function list(items: Schema, description: string): Schema {
  return { type: 'array', items, description };
}

/** A mapping with known keys. Those that start with `x-` are the user's. */
export function record(properties: Properties, required: readonly string[] = []): Schema {
  return {
    type: 'object',
    properties,
    patternProperties: { '^x-': {} },
    additionalProperties: false,
    ...(required.length > 0 && { required }),
  };
}

/** A mapping whose keys are names that the user chooses. */
export function named(values: Schema, description: string): Schema {
  return { type: 'object', additionalProperties: values, description };
}

export function ref(definition: string): Schema {
  return { $ref: `#/definitions/${definition}` };
}
