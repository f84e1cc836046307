import { expect, test } from '@jest/globals';
import { backlogArguments } from '../src/model/commands.js';

test('the command that continues a backlog names its tag, and its file is no flag', () => {
  const source = { kind: 'file', path: '-tasks.json', tag: 'master', group: false };
  expect(backlogArguments({ task_file: '/top/-tasks.json', source }, '/top')).toEqual([
    'backlog',
    './-tasks.json',
    '--tag=master',
  ]);
});
