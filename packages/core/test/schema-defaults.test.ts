import { expect, test } from '@jest/globals';
import { configSchema, parseConfig } from '../src/index.js';

/** A value in which each key that states a default is set to it. */
const stated = ({ properties = {} }) =>
  Object.fromEntries(
    Object.entries(properties).flatMap(([key, schema]) => {
      const value = schema.default ?? (schema.properties && stated(schema));
      return value === undefined ? [] : [[key, value]];
    }),
  );

test('the defaults that the schema states are those that apply', () => {
  const read = (top, tool, stage) => {
    const stages = [{ id: 's', on_reject: {}, ...stage }];
    const written = {
      ...top,
      tools: { a: { command: 'a', ...tool } },
      workflows: { w: { stages } },
    };
    const { defaults, tools, workflows } = parseConfig(JSON.stringify(written), 'test');
    return { defaults, tools, workflows };
  };
  const { tool, stage } = configSchema.definitions;
  expect(stated(configSchema).defaults.max_parallel).toBe(4);
  expect(read(stated(configSchema), stated(tool), stated(stage))).toEqual(read());
});
