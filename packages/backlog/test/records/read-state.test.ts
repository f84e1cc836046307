import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { readState } from '../../src/records/read-state.js';

const entry = (name) => `${JSON.stringify({ type: 'push_begun', commit: name, time: '' })}\n`;
const pushed = () => [...readState(p.path('b')).pushed].join('');

test('a later reading has what the journal has now, whatever became of an earlier one', () => {
  p.write('b/journal.jsonl', entry('a'));
  readState(p.path('b')).pushed.add('x');
  fs.appendFileSync(p.path('b/journal.jsonl'), entry('b') + entry('c').slice(0, 9));
  expect(pushed()).toBe('ab');
  fs.appendFileSync(p.path('b/journal.jsonl'), entry('c').slice(9));
  expect(pushed()).toBe('abc');
  p.write('b/journal.jsonl', entry('d') + entry('b') + entry('c'));
  expect(pushed()).toBe('dbc');
  fs.rmSync(p.path('b'), { recursive: true });
  expect(pushed()).toBe('');
});
