import fs from 'node:fs';
import { configSchema, fromYaml, toYaml } from '@cli-router/core/internal';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { p } from '../../../test/support/project.js';
import { load, parse, stagesOf, withStages } from './configs.js';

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
  // The manual lists a mapping that has no description of its own by its keys.
  const undescribed = ({ properties }) =>
    Object.entries(properties).flatMap(([name, key]) => {
      if (key.description) return [];
      return key.properties ? undescribed(key) : name;
    });
  expect(undescribed(configSchema.properties.defaults)).toEqual([]);
});
