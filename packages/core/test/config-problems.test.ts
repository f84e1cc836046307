import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { load, parse, withStages } from './configs.js';

describe('problems', () => {
  test('come all at once, in order, each with its line and a close match', () => {
    const text = `tools:
  coder:
    command: [a, {prompt}]
    timeout_seconds: soon
workflows:
  default:
    stages:
      - 7
      - {id: s, tool: codre, enabeld: no}
`;
    expect(() => parse(text)).toThrow(
      [
        'c.yaml:3: tools.coder.command[1]: expected text, found a mapping. Put quotes around it: "{prompt}".',
        "c.yaml:4: tools.coder.timeout_seconds: expected a number, found 'soon'.",
        "c.yaml:8: workflows.default.stages[0]: expected a mapping, found '7'.",
        "c.yaml:9: workflows.default.stages[1].tool: unknown tool 'codre'. Did you mean 'coder'?",
        "c.yaml:9: workflows.default.stages[1].enabeld: unknown key. Did you mean 'enabled'?",
      ].join('\n'),
    );
  });

  test('a merged value is blamed where it is written', () => {
    expect(() => parse('x-a: &a\n  stdin: open\ntools:\n  t: {<<: *a, command: t}')).toThrow(
      'c.yaml:2: tools.t.stdin',
    );
  });

  test('one mistake gives one message', () => {
    expect(() => parse('tools: {a: 5}\nstage_library: [{id: s, tool: a}]')).toThrow(
      /^[^\n]*expected a mapping[^\n]*$/,
    );
  });

  test.each([
    ['- a', 'expected a mapping'],
    ['a: 1\n---\nb: 2', 'several YAML documents'],
    ['tools:\n\ta: 1', 'c.yaml:2: invalid YAML'],
    ['version: 1\nversion: 2', 'c.yaml:2: invalid YAML'],
    ['version: 3', 'one of 1, 2'],
    ['version: 2', 'requires_cli_router'],
    ['defaults: {wait_for_reset: 90}', 'something like 90s'],
    ['defaults: {max_parallel: 1.5}', 'a whole number'],
    ['tools: {a: {type: generic}}', "needs a 'command'"],
    ['tools: {a: {provider: cluade}}', "Did you mean 'claude'?"],
    [`tools: {a: {command: "a 'b"}}`, 'a quote is never closed'],
    ['tools: {a: {command: a, failure_patterns: {timeout: ["("]}}}', 'Invalid regular expression'],
    [withStages('[{id: s}, {id: s}]'), "'s' is used twice"],
    [withStages('[{tool: a}]'), "needs 'id'"],
    [withStages('[{id: s, cli: codex, tool: a}]'), 'mean the same'],
    [
      withStages('[{id: s, fallback_tools: [{tool: a, on: [command_failed]}]}]'),
      "found 'command_failed'",
    ],
    [withStages('[{id: s, depends_on: [t]}, {id: t}]'), 'cycle: s -> t -> s'],
    [withStages('[{id: s, checks: [{type: path_exists}]}]'), "needs 'path'"],
    [
      withStages('[{id: s, checks: [x], on_reject: {retry_from: t}}, {id: t}]'),
      'one that runs before it',
    ],
  ])('%j is refused', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  test('any document gives a config or our own error', () => {
    const keys = fc.constantFrom(
      'tools',
      'workflows',
      'default',
      'stages',
      'id',
      'command',
      'checks',
      'type',
      'on_reject',
      'defaults',
      'roles',
      'stage_library',
      'depends_on',
      '__proto__',
    );
    const { node } = fc.letrec((tie) => ({
      node: fc.oneof(
        { maxDepth: 6 },
        fc.constantFrom(null, 'a', '1', ''),
        fc.array(tie('node'), { maxLength: 2 }),
        fc.dictionary(keys, tie('node'), { maxKeys: 3 }),
      ),
    }));
    const outcome = (value) => {
      try {
        return parse(JSON.stringify(value)).source;
      } catch (error) {
        return error.code;
      }
    };
    const document = fc.oneof(
      node,
      node.map((stages) => ({ workflows: { default: { stages } } })),
      node.map((a) => ({ tools: { a } })),
    );
    fc.assert(
      fc.property(
        document,
        (value) => void expect(['c.yaml', 'invalid_file']).toContain(outcome(value)),
      ),
      { seed: 2, numRuns: 600 },
    );
  });
});

describe('limits', () => {
  const bomb = Array.from(
    { length: 12 },
    (_, n) => `x-${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : 'x')}]`,
  );
  test.each([
    ['size', `# ${'x'.repeat(5_000_001)}`, '5 MB'],
    ['depth', `x-a: ${'['.repeat(70)}${']'.repeat(70)}`, '64 levels'],
    ['great depth', `x-a: ${'['.repeat(20_000)}`, '64 levels'],
    ['a cycle', 'x-a: &a [*a]', 'refers to itself'],
    ['aliases', bomb.join('\n'), '200,000 nodes'],
    [
      'aliased text',
      `x-a: &a ${'x'.repeat(100_000)}\nx-b: [${Array(60).fill('*a')}]`,
      '5 MB once its aliases',
    ],
  ])('%s', (_, text, message) => {
    expect(() => parse(text)).toThrow(new RegExp(`^c\\.yaml.*${message}`));
  });

  test('an endless file is refused', async () => {
    await expect(load('/dev/zero')).rejects.toThrow('5 MB');
  });
});
