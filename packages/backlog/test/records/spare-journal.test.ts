import fs from 'node:fs';
import { discardWork, listBacklogs, mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p, until } from '../../../../test/support/project.js';
import { landed } from '../support/landed.js';
import { night, prompts, run, start, states, waitFor } from '../support/night.js';

const clean = () => fs.rmSync(p.path('.cli-router'), { recursive: true });

test('a backlog whose folder git clean took is still merged', async () => {
  await landed({ one: { one: '1' } });
  clean();
  expect((await mergeWork(await p.host())).marked).toEqual(['one']);
  expect(p.git('status', '--porcelain', '--', '.cli-router/backlogs')).toBe('');
});

test('a live one keeps its lock and its journal', async () => {
  night([['One', `touch one; ${waitFor('go')}`]]);
  const { result } = await start();
  await until(() => prompts().length === 1);
  clean();
  await until(() => listBacklogs(p)[0]?.live);
  await expect(run()).rejects.toThrow(/still running/);
  p.open('go');
  await result;
  expect([states(await run()), prompts().length]).toEqual([{ one: 'landed' }, 1]);
});

test('a discarded one stays deleted', async () => {
  await landed({ one: { one: '1' } });
  await discardWork(await p.host());
  clean();
  expect(listBacklogs(p)).toEqual([]);
});
