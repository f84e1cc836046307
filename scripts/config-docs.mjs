// Writes the key tables of docs/reference.md from the config's schema. With --check, it only
// says whether they are stale.
import { code, codes, loadSource, table, writeReference } from './build/docs.mjs';

const { configSchema } = await loadSource(
  'packages/core/src',
  `export { configSchema } from './schema/config-schema.js';`,
);

/** A mapping with no description of its own is listed by its keys, as in `output.format`. */
function keysOf({ properties }, prefix = '') {
  return Object.entries(properties).flatMap(([key, schema]) =>
    schema.description ? [[prefix + key, schema]] : keysOf(schema, `${prefix}${key}.`),
  );
}

const cell = (value) => (value === undefined ? '' : code(value));

function meaning({ description, enum: choices }) {
  return choices?.some((choice) => !description.includes(code(choice)))
    ? `${description} One of ${codes(choices)}.`
    : description;
}

function keyTable(schema) {
  return table(
    ['Key', 'Default', 'Meaning'],
    keysOf(schema).map(([key, about]) => [code(key), cell(about.default), meaning(about)]),
  );
}

const { properties, definitions } = configSchema;
writeReference([
  '### Top-level keys',
  keyTable(configSchema),
  '### Defaults',
  keyTable(properties.defaults),
  '### Tools',
  "A tool with no `command` or `acp` runs a built-in provider: its `provider`, else its `type`, else the tool's own name.",
  keyTable(definitions.tool),
  '### Stages',
  keyTable(definitions.stage),
]);
