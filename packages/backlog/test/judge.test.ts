import { expect, test } from '@jest/globals';
import { isMachineFault } from '../src/task/judge.js';

test.each([
  ["git add failed: fatal: sha1 file 'index.lock' write error. Out of diskspace", true],
  [
    'git commit-tree failed: fatal: unable to write loose object file: No space left on device',
    true,
  ],
  ['Cannot write run.patch: the disk is full', true],
  ['git add failed: error: open("secret"): Permission denied', false],
])('whether %j is the fault of the machine, and not of the task: %s', (message, expected) => {
  expect(isMachineFault(message)).toBe(expected);
});
