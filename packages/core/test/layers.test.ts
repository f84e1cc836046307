import fs from 'node:fs';
import { findRoot, listOrigins, loadPlan, parseConfig, withRecommended } from '@cli-router/core';
import { describe, expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';
import { load, parse, withStages } from './configs.js';

const USER = '../home/.cli-router/config.yaml';
const write = (files) => Object.entries(files).forEach(([name, text]) => p.write(name, text));
const templateOf = (config) => config.workflows.get('default').stages[0].template;

describe('extends', () => {
  test('later entries win, the file wins over all, maps merge and lists replace', async () => {
    write({
      [USER]: 'vars: {a: user, b: user, c: user}\ndefaults: {protect: [x, y], probe: no}',
      'team/base.yaml': 'extends: deep.yaml\nvars: {b: team, c: team}\ndefaults: {protect: [z]}',
      'team/deep.yaml': 'root: true\ndefaults: {plan_file: DEEP.md}',
      'cli-router.yaml': 'extends: [recommended, user, team/base.yaml]\nvars: {c: 1.10}',
    });
    const config = await load();
    expect(Object.fromEntries(config.vars)).toEqual({ a: 'user', b: 'team', c: '1.10' });
    expect(config.defaults).toMatchObject({ protect: ['z'], probe: false, briefing: true });
    expect(config.workflows.get('default').stages[0].outputFile).toBe('DEEP.md');
    expect(config.effective).not.toHaveProperty('root');
  });

  test('every config has the same defaults, and recommended adds only briefing', async () => {
    expect((await load()).defaults).toEqual(parse('extends: recommended').defaults);
    expect(parse('extends: recommended').defaults).toMatchObject({
      retryAfterSeconds: 15,
      idleTimeoutSeconds: 1800,
      commitPlan: false,
    });
    p.write('cli-router.yaml', '');
    expect({ ...(await load()).defaults, briefing: true }).toEqual(
      parse('extends: recommended').defaults,
    );
  });

  test('recommended can be put under a loaded config', () => {
    const own = 'defaults: {probe: false, retry_after: 0, fallback_tools: [codex]}';
    const config = withRecommended(parse(own));
    expect(config.defaults).toEqual(parse(`extends: recommended\n${own}`).defaults);
    expect(config.defaults).toMatchObject({ retryAfterSeconds: undefined, trackChanges: true });
    expect(withRecommended(parse('defaults: {briefing: false}')).defaults.briefing).toBe(false);
  });

  test('a layer that is reached in many ways is read once, and is no cycle', async () => {
    for (let n = 0; n < 40; n++) p.write(`${n}.yaml`, `extends: [${n + 1}.yaml, ${n + 1}.yaml]`);
    p.write('40.yaml', 'extends: user');
    expect((await load('0.yaml')).layers).toHaveLength(42);
  });

  test('a model does not outlive the CLI that it was chosen for', async () => {
    write({
      [USER]: 'cli: claude\nmodel: opus\nroles: {a: {tool: claude, model: opus}, b: {model: m}}',
      'cli-router.yaml': 'extends: user\ncli: codex\nroles: {a: {cli: claude}, b: {cli: grok}}',
    });
    const { route, roles } = await load();
    expect([route, ...roles.values()]).toEqual([
      { cli: 'codex' },
      { cli: 'claude', model: 'opus' },
      { cli: 'grok', model: 'm' },
    ]);
  });

  test('text is read as if it were saved at its source', () => {
    p.write('team/base.yaml', 'vars: {a: b}');
    const place = { cwd: p.cwd, env: p.env };
    expect(parseConfig('extends: base.yaml', 'team/new.yaml', place).vars.get('a')).toBe('b');
  });

  test.each([
    [
      '\nextends: cli-router.yaml',
      'b.yaml:2: extends: a config may not extend itself: cli-router.yaml -> b.yaml -> cli-router.yaml.',
    ],
    ['extends: link/b.yaml', 'b.yaml:1: extends: a config may not extend itself'],
    [
      'extends:\n- user\n- gone.yaml',
      'b.yaml:3: extends[1]: gone.yaml cannot be read: no such file.',
    ],
    ['extends: recomended', "Did you mean 'recommended'?"],
    ['extends: /dev/zero', 'is not a file'],
    ['extends: {a: b}', 'b.yaml:1: extends: expected a list or text'],
    ['a: 1\na: 2', 'b.yaml:2: invalid YAML'],
    ['\ndefaults: {probe: maybe}', 'b.yaml:2: defaults.probe: expected true or false'],
    ['roles:\n  qa: {cli: cluade}', "b.yaml:2: roles.qa.cli: unknown tool 'cluade'"],
    ['vars: {a b: c}', "b.yaml:1: vars.a b: a variable's name"],
    ['requires_cli_router: ">=9"', 'b.yaml:1: requires_cli_router'],
  ])('the layer %j is refused with its file and line', async (text, message) => {
    write({ 'cli-router.yaml': 'extends: b.yaml\nroles: {qa: {effort: low}}', 'b.yaml': text });
    fs.symlinkSync('.', p.path('link'));
    await expect(load()).rejects.toMatchObject({
      message: expect.stringContaining(message),
      source: p.path('b.yaml'),
    });
  });
});

test('each value has its origin', async () => {
  write({
    'b.yaml': 'defaults:\n  budget: 5\n  protect: [a]\nstage_library:\n- id: s\n- id: t',
    'cli-router.yaml': 'extends: [recommended, b.yaml]\ndefaults:\n  budget:\n  protect: [b]',
  });
  const origins = Object.fromEntries(
    listOrigins(await load()).map(({ key, source, line }) => [key, [source, line]]),
  );
  expect(origins).toMatchObject({
    'defaults.run_dir': ['built-in', null],
    'defaults.briefing': ['recommended', null],
    'defaults.budget': [p.path('b.yaml'), 2],
    'defaults.protect': [p.path('cli-router.yaml'), 4],
    'stage_library[1].id': [p.path('b.yaml'), 6],
  });
});

describe('input_file', () => {
  const STAGE = withStages('[{id: s, input_file: ask.md}]');

  test('is found beside the file that names it, and counts in the effective checksum', async () => {
    write({
      'cli-router.yaml': 'extends: team/b.yaml',
      'team/b.yaml': STAGE,
      'team/ask.md': '\ufeffone\r\ntwo',
      'team/plan.yaml': 'stages: [{name: a, steps: [{title: t, input_file: ask.md}]}]',
    });
    const config = await load();
    const plan = await loadPlan({ cwd: p.cwd, env: p.env, from: 'team/plan.yaml', config });
    expect([templateOf(config), plan.stages[0].template]).toEqual(['one\ntwo', 'one\ntwo']);
    p.write('team/ask.md', 'other');
    expect((await load()).effectiveChecksum).not.toBe(config.effectiveChecksum);
  });

  test.each([
    [undefined, 'cannot be read: no such file'],
    [' \n', 'is empty'],
    [Buffer.from('hi', 'utf16le'), 'is not UTF-8'],
    [Buffer.from('Zoë', 'latin1'), 'is not UTF-8'],
  ])('%j is refused', async (content, why) => {
    write({ 'cli-router.yaml': STAGE, ...(content && { 'ask.md': content }) });
    await expect(load()).rejects.toThrow(
      `cli-router.yaml:4: workflows.default.stages[0].input_file: ask.md ${why}`,
    );
  });

  test('may not stand beside input_template', () => {
    const text = withStages('[{id: s, input_file: a, input_template: b}]');
    expect(() => parse(text)).toThrow('keep one of them');
  });
});

test.each([
  ['{user_promt}', '{user_prompt}'],
  ['{ user_prompt }', '{user_prompt}'],
  ['{Changed-Files}', '{changed_files}'],
  ['{var.who}', '{vars.who}'],
  ['{diff} {check_results} {vars.a} {a: 1} {name} {div} ${FEEDBACK} ${{ vars.X }}', undefined],
])('the template %j suggests %s', (template, meant) => {
  const { warnings } = parse(withStages(`[{id: s, input_template: "${template}"}]`));
  expect(warnings).toEqual(meant ? [expect.stringContaining(`Did you mean ${meant}?`)] : []);
});

describe('from a subfolder', () => {
  const from = (dir) => {
    fs.mkdirSync(p.path(dir), { recursive: true });
    const { place, passedOver } = findRoot({ cwd: p.path(dir), env: p.env });
    return [place.cwd, passedOver];
  };

  test('only the nearest config of the same repository counts, and only with root', () => {
    write({ 'cli-router.yaml': 'root: yes', 'a/.cli-router.yaml': 'tools: [', 'own/.git': '' });
    expect(from('x/y')).toEqual([p.path('x/y'), undefined]);
    p.write('.git', '');
    expect(from('x/y')).toEqual([p.cwd, undefined]);
    expect(from('a')).toEqual([p.path('a'), undefined]);
    expect(from('a/b')).toEqual([p.path('a/b'), p.path('a/.cli-router.yaml')]);
    expect(from('own/b')).toEqual([p.path('own/b'), undefined]);
  });

  test.each(['root: true\ntools: [', 'root: ture'])('the broken %j is not passed over', (text) => {
    write({ 'cli-router.yaml': text, '.git': '' });
    expect(from('x')).toEqual([p.cwd, undefined]);
  });
});
