import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createRedactor, type Redactor } from '../../src/internal.js';

const SEEDED = { seed: 20260101, numRuns: 500 };
const redactorOf = (secrets: Record<string, string>) =>
  createRedactor(Object.entries(secrets).map(([name, value]) => ({ name, value })));

function streamed(redactor: Redactor, bytes: Buffer, sizes: number[]) {
  const stream = redactor.stream();
  const output: Buffer[] = [];
  for (let at = 0, turn = 0; at < bytes.length; turn += 1) {
    output.push(stream.push(bytes.subarray(at, (at += sizes[turn % sizes.length]))));
  }
  return Buffer.concat([...output, stream.end()]);
}

test.each([
  ['plain', 'é/"<\n🙂'],
  ['added lines', 'é/"<\n+🙂'],
  ['removed lines', 'é/"<\n-🙂'],
  ['the context of a diff', 'é/"<\n 🙂'],
  ['JSON', String.raw`é/\"<\n🙂`],
  ['ASCII JSON', String.raw`\u00e9/\"<\n\ud83d\ude42`],
  ['upper-case ASCII JSON', String.raw`\u00E9/\"<\n\uD83D\uDE42`],
  ['escaped slashes', String.raw`\u00e9\/\"<\n\ud83d\ude42`],
  ['escaped markup', String.raw`é/\"\u003c\n🙂`],
  ['JSON in JSON', String.raw`é/\\\"<\\n🙂`],
  ['ASCII JSON in JSON', String.raw`\\u00e9/\\\"<\\n\\ud83d\\ude42`],
])('replaces a secret spelt as %s', (_name, spelling) => {
  const redactor = redactorOf({ KEY: 'é/"<\n🙂' });
  expect(redactor.redact(`a ${spelling} b`)).toBe('a [REDACTED:KEY] b');
  expect(String(streamed(redactor, Buffer.from(`a ${spelling} b`), [1]))).toBe(
    'a [REDACTED:KEY] b',
  );
});

test.each([
  [{ A: 'abc', B: 'abcdef' }, 'abcdef abc', '[REDACTED:B] [REDACTED:A]'],
  [{ A: 'abcd', B: 'cdef' }, '-abcdef-', '-[REDACTED:A][REDACTED:B]-'],
  [{ A: 'aba' }, '-ababa-', '-[REDACTED:A]-'],
  [{ A: 'ab' }, 'abab', '[REDACTED:A][REDACTED:A]'],
  [{ A: '', B: 'b' }, 'ab', 'a[REDACTED:B]'],
])('%j in %j leaves no part of either', (secrets, text, expected) => {
  expect(redactorOf(secrets).redact(text)).toBe(expected);
});

test.each(['\n', '\r\n'])(
  'no line of a secret shows in a diff that changes a part of it',
  (end) => {
    const lines = ['-----BEGIN KEY-----', 'first/line', 'second+line', 'third=line', '}'];
    const redactor = redactorOf({ KEY: lines.join(end) });
    const diff = (a: string, b: string, c: string) =>
      [`@@ -2,3 +2,3 @@ ${a}`, ` ${lines[0]}`, `-  ${b}`, '+  new', ` ${c}`, ' }'].join(end);
    const label = '[REDACTED:KEY]';
    const [text, expected] = [diff(lines[1], lines[2], lines[3]), diff(label, label, label)];
    expect(String(streamed(redactor, Buffer.from(text), [3]))).toBe(expected);
    expect(redactor.redact(JSON.stringify(text))).toBe(JSON.stringify(expected));
    expect(redactor.redact(lines.join(end))).toBe(label);
  },
);

test('a second pass leaves a label alone, even one that contains a secret', () => {
  const { redact } = redactorOf({ KEY: 'ACT', OTHER: 'KEY' });
  expect(redact(redact('ACT KEY'))).toBe('[REDACTED:KEY] [REDACTED:OTHER]');
});

test('holds back only what may still become a secret', () => {
  const stream = redactorOf({ KEY: 'secret' }).stream();
  expect(String(stream.push(Buffer.from('a sec')))).toBe('a ');
  expect(String(stream.push(Buffer.from('ond\n')))).toBe('second\n');
});

test('with no secrets, chunks pass through uncopied', () => {
  const chunk = Buffer.from('text');
  expect(redactorOf({ KEY: '' }).stream().push(chunk)).toBe(chunk);
});

// A small alphabet makes overlaps and near misses common.
const unit = fc.constantFrom('a', 'b', 'é', '\n', '"', '\\');
const secret = fc.string({ unit, minLength: 1, maxLength: 4 });
const secrets = fc.record({ A: secret, B: secret });
const text = fc.string({ unit, maxLength: 60, size: 'max' });
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

test('however the stream is cut, it gives what the whole text gives', () => {
  const property = fc.property(secrets, text, sizes, (secrets, text, sizes) => {
    const redactor = redactorOf(secrets);
    expect(String(streamed(redactor, Buffer.from(text), sizes))).toBe(redactor.redact(text));
  });
  fc.assert(property, SEEDED);
});

test('no secret survives, and a second pass changes nothing', () => {
  const property = fc.property(secrets, text, (secrets, text) => {
    const { redact } = redactorOf(secrets);
    const once = redact(text);
    for (const value of Object.values(secrets)) expect(once).not.toContain(value);
    expect(redact(once)).toBe(once);
  });
  fc.assert(property, SEEDED);
});

test('the bytes around a secret are kept exactly, valid UTF-8 or not', () => {
  const redactor = redactorOf({ KEY: 'top-secret' });
  const property = fc.property(fc.uint8Array(), fc.uint8Array(), sizes, (before, after, sizes) => {
    const around = (middle: string) => Buffer.concat([before, Buffer.from(middle), after]);
    expect(streamed(redactor, around('top-secret'), sizes)).toEqual(around('[REDACTED:KEY]'));
  });
  fc.assert(property, SEEDED);
});

test('a secret with colour codes inside it is replaced, however the output is cut', () => {
  const redactor = redactorOf({ KEY: 'top-secret' });
  const codes = fc.array(
    fc.constantFrom('', '\x1b[01;31m', '\x1b[m\x1b[K', '\x1b(B\x1b[?25l', '\\u001b[1m'),
    {
      minLength: 9,
      maxLength: 9,
    },
  );
  const property = fc.property(codes, sizes, (codes, sizes) => {
    const secret = Array.from('top-secret', (letter, index) => letter + (codes[index] ?? '')).join(
      '',
    );
    const around = (middle: string) => `\x1b[1mto\x1b[0m ${middle}\x1b[0m \x1b[`;
    expect(String(streamed(redactor, Buffer.from(around(secret)), sizes))).toBe(
      around('[REDACTED:KEY]'),
    );
  });
  fc.assert(property, SEEDED);
});
