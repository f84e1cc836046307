import fs from 'node:fs';
import { configSchema, fromYaml, loadConfig, parseConfig, toYaml } from '@cli-router/core';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { p } from '../../../test/support/project.js';

const parse = (text) => parseConfig(text, 'c.yaml');
const stagesOf = (text) => parse(text).workflows.get('default').stages;
const withStages = (stages) =>
  `tools: {a: {command: [a]}}\nworkflows:\n  default:\n    stages: ${stages}\n`;
const load = (path) => loadConfig({ cwd: p.cwd, env: p.env, path });

describe('finding and merging', () => {
  test('takes the first config found, then the built-in one', async () => {
    const places = [
      'cli-router.yaml',
      '.cli-router.yaml',
      '../home/.cli-router/config.yaml',
      '../home/.config/cli-router/config.yaml',
    ];
    for (const place of places) p.write(place, '');
    for (const place of places) {
      expect((await load()).source).toBe(p.path(place));
      fs.rmSync(p.path(place));
    }
    expect((await load()).source).toBe('built-in');
  });

  test('merges maps and replaces lists', () => {
    const config = parse(
      'defaults: {plan_file: P.md}\nworkflows: {default: {stages: [{id: only}]}}',
    );
    expect(config.defaults).toMatchObject({ planFile: 'P.md', runDir: '.cli-router/runs' });
    expect(config.workflows.get('default').stages.map(({ id }) => id)).toEqual(['only']);
    expect(config.stageLibrary.map(({ id }) => id)).toEqual(['planner', 'coder', 'qa', 'summary']);
  });

  test('a comment or the order of keys changes the checksum, but not the effective one', () => {
    const [a, b] = [parse('version: 1\nroles: {}'), parse('# note\nroles: {}\nversion: 1')];
    expect(a.checksum).not.toBe(b.checksum);
    expect(a.effectiveChecksum).toBe(b.effectiveChecksum);
    expect(parse('defaults: {plan_file: X}').effectiveChecksum).not.toBe(
      parse('').effectiveChecksum,
    );
  });

  test('a missing file, a folder and another encoding are each named', async () => {
    p.write('wide.yaml', Buffer.from('\ufeffversion: 1', 'utf16le'));
    await expect(load('gone.yaml')).rejects.toThrow('gone.yaml: cannot be read: no such file');
    await expect(load('..')).rejects.toThrow('cannot be read');
    await expect(load('wide.yaml')).rejects.toThrow('wide.yaml: is not UTF-8');
  });
});

describe('YAML as people write it', () => {
  test('a value takes its type from its key', () => {
    const config = parse(`
      defaults: {stop_on_failure: No, log_level: debug, log_max_bytes: 1_000, budget: $2.50, wait_for_reset: 1h30m}
      tools: {a: {command: [sleep, 010, true], model: 4.10, timeout_seconds: "60", environment: {DEBUG: yes}}}`);
    expect(config.defaults).toMatchObject({
      stopOnFailure: false,
      log: { level: 'DEBUG', maxBytes: 1000 },
      budget: 2.5,
      waitForResetSeconds: 5400,
    });
    expect(config.tools.get('a')).toMatchObject({
      command: ['sleep', '010', 'true'],
      model: '4.10',
      timeoutSeconds: 60,
      environment: { set: { DEBUG: 'yes' } },
    });
  });

  test('merge keys, x- keys and keys left empty raise no warning', () => {
    const config = parse(
      'x-base: &base {timeout_seconds: 5}\ntools:\n  a: {<<: *base, command: a, model: }\nroles:\n',
    );
    expect(config.warnings).toEqual([]);
    expect(config.tools.get('a')).toMatchObject({ timeoutSeconds: 5, model: undefined });
  });

  test('a BOM, CRLF and document markers change nothing', async () => {
    const text = withStages(
      '\n      - id: 1\n        input_template: |\n          Zoë\n          two',
    );
    p.write('cli-router.yaml', `\ufeff---\n${text}---\n`.replaceAll('\n', '\r\n'));
    expect((await load()).effectiveChecksum).toBe(parse(text).effectiveChecksum);
  });

  test.each(['on', 'true'])('a fallback may list its kinds under %s', (key) => {
    const [stage] = stagesOf(
      withStages(`[{id: s, fallback_tools: [{tool: a, ${key}: [timeout]}, codex]}]`),
    );
    expect(stage.fallbacks.map(({ on }) => on.length)).toEqual([1, 4]);
  });

  test('what we write reads back the same', () => {
    const awkward = fc.constantFrom(
      'yes',
      'null',
      '1:30',
      '1_000',
      '0o7',
      '=',
      ' x ',
      'a\u2028b',
      '\nmetrics:\n',
    );
    const text = fc.oneof(awkward, fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(text, (value) => void expect(fromYaml(toYaml({ value }))).toEqual({ value })),
      { seed: 1 },
    );
    expect(toYaml({ on: 'no', at: '1:30' })).toBe("'on': 'no'\nat: '1:30'\n");
  });
});

test.each([
  ['{id: planner}', { access: 'read-only', updatesPlan: true }],
  ['{id: s, role: reviewer}', { access: 'read-only' }],
  ['{id: s, output_file: N.md}', { access: 'read-only', updatesPlan: false }],
  ['{id: s, output_file: N.md, access: edit}', { access: 'edit' }],
  [
    '{id: s, cli: auto, model: auto, effort: normal}',
    {
      access: 'edit',
      template: '{user_prompt}',
      pin: { cli: undefined, model: undefined, effort: 'medium' },
    },
  ],
])('the defaults of the stage %s', (stage, expected) => {
  expect(stagesOf(withStages(`[${stage}]`))[0]).toMatchObject(expected);
});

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

describe('requires_cli_router', () => {
  const gate = (range) => () => parse(`version: 2\nrequires_cli_router: "${range}"\ntools: {}`);

  test.each(['>=0.3.2,<0.4.0', '~=0.3.2', '==0.3.*', '^0.3.3', '>=0.3.3 <0.4', '0.3.x'])(
    '%s admits us',
    (range) => {
      expect(gate(range)).not.toThrow();
    },
  );

  test.each(['>=9', '!=0.3.*', '^1.0.0'])('%s does not', (range) => {
    expect(gate(range)).toThrow(expect.objectContaining({ code: 'version_mismatch' }));
  });

  test.each(['soon', ' '])('%j is no range', (range) => {
    expect(gate(range)).toThrow(expect.objectContaining({ code: 'invalid_file' }));
  });
});

test('the schema describes every default', () => {
  const undescribed = Object.entries(configSchema.properties.defaults.properties).filter(
    ([, key]) => !key.description,
  );
  expect(undescribed).toEqual([]);
});
