import { Readable } from 'node:stream';
import { expect, test } from '@jest/globals';
import { readText, readTextFile } from '../../src/text/read-text.js';

const rules = { maxBytes: 2 ** 20, refusal: (why) => new Error(why) };
const read = (bytes, more = {}) =>
  readText(Readable.from([Buffer.from(bytes)]), { ...rules, ...more });

test('a byte order mark is dropped, unless it is asked for', async () => {
  expect([await read('\uFEFFa'), await read('\uFEFFa', { keepsByteOrderMark: true })]).toEqual([
    'a',
    '\uFEFFa',
  ]);
});

test.each([['latin1'], ['utf16le']] as const)('%s is refused', async (encoding) => {
  await expect(
    read(Buffer.from(encoding === 'latin1' ? 'café' : 'cafe', encoding)),
  ).rejects.toThrow('is not UTF-8');
});

test.each([
  ['/dev/zero', 'is larger than the limit of 1 MB'],
  ['/', 'it is a folder'],
  ['/no/such/file', 'no such file'],
])('%s is refused with the cause', async (file, why) => {
  await expect(readText(file, rules)).rejects.toThrow(why);
});

test('a device is not opened where only a plain file will do', () => {
  expect(() => readTextFile('/dev/zero', rules)).toThrow('is not a file');
});
