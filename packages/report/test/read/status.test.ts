import fs from 'node:fs';
import { parseConfig } from '@cli-router/core';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { night, run } from '../../../backlog/test/support/night.js';
import { allStatusLines, readAllStatuses } from '../../src/internal.js';

const from = (cwd) => readAllStatuses({ cwd, env: p.env, config: parseConfig('', 'none') });

test('a repository that needs the user is shown once, from any folder', async () => {
  night([['Asks', 'echo QUESTION: Which one?; exit']]);
  await run();
  p.write('sub/file', '');
  for (const cwd of [p.env.HOME, p.path('sub')]) {
    expect(allStatusLines(await from(cwd))).toEqual([
      `In ${p.cwd}:`,
      expect.stringContaining('asks asks: Which one?'),
      "    cli-router answer asks 'YOUR ANSWER'",
    ]);
  }
});

test('a repository that is gone is passed over', async () => {
  night([['Asks', 'echo QUESTION: Which one?; exit']]);
  await run();
  fs.renameSync(p.cwd, `${p.cwd}-moved`);
  expect(await from(p.env.HOME)).toMatchObject({ projects: [], warnings: [] });
});
