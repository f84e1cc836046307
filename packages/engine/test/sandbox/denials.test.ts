import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { findDenials } from '../../src/sandbox/denials.js';
import { setUp } from '../harness.js';

const { folder, file } = setUp();
const policy = {
  rules: [
    { path: '/work', access: 'write' },
    { path: folder, access: 'hide' },
  ],
} as const;

test.each([
  ['/work/a.sh: 1: cannot create /u/.bashrc: Read-only file system', '/u/.bashrc'],
  ["Error: EROFS: read-only file system, mkdir '/u/my notes'", '/u/my notes'],
  ["OSError: [Errno 30] Read-only file system: '/u/x'", '/u/x'],
  ['mkdir: cannot create directory ‘/u/x’: Read-only file system', '/u/x'],
  ['failed to open `/u/x`\n\nCaused by:\n  Read-only file system (os error 30)', '/u/x'],
  ['{"out":"see /a\\ntouch: /u/x: Operation not permitted\\nand /b"}', '/u/x'],
])('finds the refused write in %j', (output, path) => {
  expect(findDenials(output, policy)).toEqual([{ path, access: 'write' }]);
});

test('finds a file that is missing only because it is hidden', () => {
  fs.writeFileSync(file('key'), '');
  const output = ['key', 'absent'].map((name) => `cat: ${file(name)}: No such file or directory`);
  expect(findDenials(output.join('\n'), policy)).toEqual([{ path: file('key'), access: 'read' }]);
});

test.each([
  "chmod: changing '/work/a': Operation not permitted",
  'cat: /u/absent: No such file or directory',
  "if (error.code === 'EROFS') return; // see https://example.invalid/a",
])('does not blame the sandbox for %j', (output) => {
  expect(findDenials(output, policy)).toEqual([]);
});
