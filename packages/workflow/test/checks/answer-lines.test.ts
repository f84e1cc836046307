import { commitMessageIn, questionIn, testsChangedReason } from '../../src/checks/answer-lines.js';

test.each([
  ['Stub.\n\nQUESTION: Which?\n\n1. SQLite\n2. Postgres', 'Which?\n\n1. SQLite\n2. Postgres'],
  ['QUESTION: Which?\n\nI have changed nothing.', 'Which?\n\nI have changed nothing.'],
  ['- **QUESTION:** Which?', 'Which?'],
  ['**QUESTION: Which?**\n\n- a', 'Which?\n\n- a'],
  ['## QUESTION:\n\nWhich?\n\nCOMMIT: stub', 'Which?'],
])('finds the question in %j', (answer, question) => expect(questionIn(answer)).toBe(question));

test.each([
  '```\nQUESTION: a sample\n```',
  '> QUESTION: quoted',
  'QUESTION: none left.\n\nDone.',
  'A QUESTION: no',
])('finds no question in %j', (answer) => expect(questionIn(answer)).toBeUndefined());

test('tells the reason for changed tests from the commit message', () => {
  const answer =
    'Done.\n\nCOMMIT: `feat: round down`\nRefunds were too high.\n\nTESTS CHANGED: 9 is right.';
  expect(commitMessageIn(answer)).toBe('feat: round down\n\nRefunds were too high.');
  expect(testsChangedReason(answer)).toBe('9 is right.');
});

test('takes "none" for no reason', () => {
  expect(testsChangedReason('TESTS CHANGED: None.')).toBeUndefined();
});
