import * as generated from '../generated/validators.js';
import type { Problems } from '../yaml/problems.js';
import type { Schema } from './builders.js';
import { coerce } from './coerce.js';
import { explain, type SchemaError } from './explain.js';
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
