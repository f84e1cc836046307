// The fixture is a whole project in which c8598fc was killed; see scripts/released-backlog.mjs.
import { answerTask, mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { unpack } from '../../../scripts/fixtures.mjs';
import { p } from '../../../test/support/project.js';
import { about, run, states } from './support/night.js';

test('a backlog with landed, failed, asking and killed tasks goes on, and merges', async () => {
  unpack(p, new URL('released-backlog.json', import.meta.url));
  p.write('../home/.gitconfig', '[user]\nname = Sandbox\nemail = sandbox@example.com\n');
  p.install(
    'agent',
    `#!/bin/sh
task=$(echo "$1" | awk '/^Task: /{ print tolower($2); exit }')
echo "$task" >> "$HOME/calls"; echo again >> "$task"; echo Done.
`,
  );
  await answerTask(await about('asks', { text: 'That one' }));
  const receipt = await run({ retry: true });
  expect(new Set(Object.values(states(receipt)))).toEqual(new Set(['landed']));
  expect(p.read('../home/calls').split('\n').sort()).toEqual([
    '',
    'asks',
    'fails',
    'hangs',
    'waits',
  ]);

  expect((await mergeWork(await p.host())).marked).toHaveLength(5);
  expect(['lands', 'fails', 'asks', 'hangs', 'waits'].map((file) => p.read(file))).toEqual([
    'first\n',
    'again\n',
    'first\nagain\n',
    'first\nagain\n',
    'again\n',
  ]);
  expect(p.git('branch', '--list', 'cli-router/*--*')).toBe('');
  expect(p.git('worktree', 'list').trim().split('\n')).toHaveLength(1);
});
