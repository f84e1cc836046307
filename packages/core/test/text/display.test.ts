import { execFileSync } from 'node:child_process';
import {
  fillPlaceholders,
  formatDuration,
  oneLine,
  plainText,
  sortedJson,
  sumUsage,
} from '@cli-router/core/internal';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseDuration } from '../../src/text/quantities.js';
import { splitShellWords } from '../../src/text/shell-words.js';

describe('placeholders', () => {
  test('each known one is replaced once, whatever the values hold', () => {
    const nasty = fc
      .array(fc.constantFrom('{a}', '{b}', '{', '}', '$&', '$1', '\\', 'x'))
      .map((bits) => bits.join(''));
    const piece = fc.constantFrom(
      '{a}',
      '{b}',
      '{other}',
      '{constructor}',
      '{"k": 1}',
      '{ a}',
      ' ',
      '}',
    );
    fc.assert(
      fc.property(fc.array(piece), nasty, nasty, (pieces, a, b) => {
        const values = new Map(Object.entries({ a, b }));
        const expected = pieces.map((text) => values.get(text.slice(1, -1)) ?? text).join('');
        expect(fillPlaceholders(pieces.join(''), (name) => values.get(name))).toBe(expected);
      }),
      { seed: 1 },
    );
  });
});

describe('a command as one string', () => {
  test.each([
    `a  'b c' "d e"`,
    `a\\ b "c\\"d" 'e\\f' "g\\h"`,
    `a'b'"c" '' ""`,
    'a \\\n b',
    `"it's" '"'`,
  ])('%j splits as in sh', (line) => {
    const words = execFileSync('/bin/sh', ['-c', `printf '%s\\0' ${line}`], {
      encoding: 'utf8',
      env: {},
    });
    expect(splitShellWords(line)).toEqual(words.split('\0').slice(0, -1));
  });

  test('nothing is expanded', () => {
    expect(splitShellWords('a $HOME * ; `b`')).toEqual(['a', '$HOME', '*', ';', '`b`']);
  });
});

describe('text for a terminal', () => {
  test('loses whole sequences and keeps the words', () => {
    expect(plainText('a\x1b]52;c;aGk=\x07b\x1b[2Jc\x9b31md\r\ne\tf')).toBe('abcd\ne\tf');
  });

  test('never holds a control character', () => {
    const bits = fc.array(
      fc.constantFrom('\x1b', '[', ']', '2J', '\x07', '\x9b', '\x00', '\r', 'a', '\\'),
    );
    fc.assert(
      fc.property(
        bits,
        (parts) =>
          void expect(plainText(parts.join('')).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u),
      ),
      { seed: 1 },
    );
  });

  test('is cut between characters', () => {
    expect(oneLine(' 🙂🙂\n🙂🙂 ', 4)).toBe('🙂🙂 …');
  });
});

test('sorted JSON sorts numeric keys as text', () => {
  expect(sortedJson({ b: [], 10: { z: null }, 9: [1] }, '  ')).toBe(
    '{\n  "10": {\n    "z": null\n  },\n  "9": [\n    1\n  ],\n  "b": []\n}',
  );
});

test('durations', () => {
  expect(['90s', '30m', '1.5h', '2d 1h', '0', '10', '-1s', ''].map(parseDuration)).toEqual([
    90,
    1800,
    5400,
    176_400,
    0,
    undefined,
    undefined,
    undefined,
  ]);
  expect([0.04, 9.96, 59.6, 3599.7, 7260].map(formatDuration)).toEqual([
    '0.0s',
    '10s',
    '1m00s',
    '1h00m',
    '2h01m',
  ]);
});

test('usage that nobody reported stays unknown', () => {
  const part = (cost_usd) => ({ input_tokens: 1, output_tokens: null, cached_tokens: 0, cost_usd });
  expect(sumUsage([part(0.1), part(null), part(0.7)])).toEqual({
    cost_source: 'reported',
    input_tokens: 3,
    output_tokens: null,
    cached_tokens: 0,
    cost_usd: 0.8,
  });
});

test("a refused request's $0 is not the cost of another part's tokens", () => {
  const part = (output_tokens, cost_usd) => ({
    input_tokens: 0,
    output_tokens,
    cached_tokens: 0,
    cost_usd,
  });
  expect(sumUsage([part(0, 0), part(30, null)]).cost_usd).toBeNull();
  expect(sumUsage([part(0, 0)]).cost_usd).toBe(0);
});
