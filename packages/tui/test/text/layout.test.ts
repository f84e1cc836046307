import { parseConfig, toYaml } from '@cli-router/core/internal';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { withSetting } from '../../src/config/command-flags.js';
import { toDisplay, toTemplate, variableProblem } from '../../src/config/variables.js';
import { condense } from '../../src/run/transcript.js';
import { fit, widthOf } from '../../src/text/layout.js';
import { rowsOf } from '../../src/widgets/text-buffer.js';

const RUNS = { seed: 1, numRuns: 300 };
const madeOf = (...pieces: string[]) =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40 });

describe('variables', () => {
  test('any template comes back from the editor as it went in', () => {
    const template = madeOf('{user_prompt}', '[user prompt]', '{plan_path}', '{x}', ...'\\[]({} a');
    fc.assert(
      fc.property(template, (text) => toTemplate(toDisplay(text)) === text),
      RUNS,
    );
  });

  test.each([
    '- [x] done',
    '- [ ] to do',
    '[text](url)',
    '[text][ref]',
    '[ref]: https://example.com',
    'items[key]',
    '`[code]`',
    '```\n[section]\n```',
    '\\[escaped]',
    '[12]',
  ])('%j is not a variable', (text) => expect(variableProblem(text, '')).toBeUndefined());

  test('an unknown one is refused, unless it was there before', () => {
    expect(variableProblem('[User Prompt]', '')).toContain('Unknown variable [User Prompt]');
    expect(variableProblem('[user prompt][oops]', '')).toContain('Unknown variable [oops]');
    expect(variableProblem('[TODO] more', '[TODO]')).toBeUndefined();
  });
});

describe('layout', () => {
  const text = madeOf('a', 'word', ' ', '\n', '語', '𠮷', '👍🏽', 'e\u0301');
  const width = fc.integer({ min: 2, max: 12 });

  test('a fitted line is never too wide, and splits no character', () => {
    fc.assert(
      fc.property(text, width, (text, width) => {
        expect(widthOf(fit(text, width))).toBeLessThanOrEqual(width);
        expect(fit(text, width)).not.toMatch(/\p{Surrogate}|e…|👍…/u);
      }),
      RUNS,
    );
  });

  test("the editor's rows fit, and hold all of the text at the places that they claim", () => {
    fc.assert(
      fc.property(text, width, (text, width) => {
        const rows = rowsOf(text, width);
        expect(rows.map((row) => row.text).join('')).toBe(text.replaceAll('\n', ''));
        expect(
          rows.every((row) => text.startsWith(row.text, row.start) && widthOf(row.text) <= width),
        ).toBe(true);
      }),
      RUNS,
    );
  });
});

test.each([
  ['codex -a never exec {prompt}', 'model', 'new', 'codex -a never exec --model new {prompt}'],
  [
    'codex exec -c x=1 -c model_reasoning_effort=low -m old',
    'effort',
    'high',
    'codex exec -c x=1 -c model_reasoning_effort=high -m old',
  ],
  ['codex exec -c x=1 -m old {prompt}', 'model', undefined, 'codex exec -c x=1 {prompt}'],
  ['grok --single {prompt}', 'effort', 'low', 'grok --reasoning-effort low --single {prompt}'],
  ['/opt/claude --model=old -- --model x', 'model', 'new', '/opt/claude --model=new -- --model x'],
  ['claude --model {model}', 'model', 'new', 'claude --model {model}'],
  ['python -m agent {prompt}', 'model', 'new', undefined],
] as const)('%s with the %s %s', (command, field, value, wanted) => {
  const tool = parseConfig(toYaml({ tools: { tool: { command } } }), 'test').tools.get('tool');
  expect(withSetting(tool, field, value)?.join(' ')).toBe(wanted);
});

test('condensing ends with the block, and leaves Markdown alone', () => {
  const text =
    '<think>a</think>\n---\n- one\n```diff\n-a\n\n+b\n```\n--- a/x\n+++ b/x\n+c\n\n- two';
  expect(condense(text)).toBe('thinking…\n---\n- one\ndiff…\ndiff of x…\n\n- two');
});

test.each([
  ['<think>a</think> Done.', 'thinking…\nDone.'],
  ['<thinking>\na\n</thinking>Done.', 'thinking…\nDone.'],
  ['@@ -1 +1 @@\n-a\n+b\n- NOTE: run it', 'diff…\n- NOTE: run it'],
  ['--- a/x\n+++ b/x\n@@ -1,3 +1,3 @@\n a\n\n- b\n+ c\nDone.', 'diff of x…\nDone.'],
])('condensing %j loses no prose', (text, shown) => expect(condense(text)).toBe(shown));
