import { parseConfig } from '@cli-router/core';
import { expect, test } from '@jest/globals';

const parse = (text) => parseConfig(text, 'c.yaml');

test.each([['[\n      a, "b c"\n    ]'], ['[a,\n"b c"]'], ['[a, "b\n    c"]'], ['"a \'b\n  c\'"']])(
  'a command may go on at any indentation, as in PyYAML: %j',
  (command) => {
    const config = parse(`tools:\n  t:\n    command: ${command}\n    typo: 1\n`);
    expect(config.tools.get('t').command).toEqual(['a', 'b c']);
    expect(config.warnings).toEqual([
      expect.stringContaining(`c.yaml:${command.split('\n').length + 3}:`),
    ]);
  },
);

test.each([
  ['tools:\n  t:\n    command: "a\nroles: {}\n', 'left open'],
  ['```yaml\nversion: 1\n```\n', 'Markdown fence'],
  ['version:\u00a01\nroles: {}\n', 'Line 1 has a no-break space'],
  ['roles: {}\nroles: {}\n', 'duplicated mapping key: roles'],
])('%j is refused with its cause', (text, cause) => {
  expect(() => parse(text)).toThrow(cause);
});

test.each([
  ['stage_library: [{id: s, role: reviwer}]', "Did you mean 'reviewer'"],
  [
    'roles: {backend: {cli: codex}}\nstage_library: [{id: s, role: Backend}]',
    "Did you mean 'backend'",
  ],
  ['tools: {t: {command: a, output: {extract: result}}}', "without 'format: json'"],
])('%j gets a warning', (text, warning) => {
  expect(parse(text).warnings).toEqual([expect.stringContaining(warning)]);
});

test('the built-in planner writes the configured plan file', () => {
  const { workflows } = parse('defaults: {plan_file: docs/plan.md}');
  expect(workflows.get('default').stages[0].outputFile).toBe('docs/plan.md');
});
