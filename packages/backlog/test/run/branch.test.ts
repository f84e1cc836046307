import { mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p, until } from '../../../../test/support/project.js';
import { commit } from '../support/landed.js';
import { changed, night, prompts, run, start, waitFor } from '../support/night.js';

const merge = async (options = {}) => mergeWork({ ...(await p.host()), ...options });

test('a live backlog goes on from the branch that got its work, not from the one that is checked out', async () => {
  night([
    ['One', 'touch one'],
    ['Two', waitFor('go')],
    ['Three', 'touch three'],
  ]);
  p.git('switch', '-qc', 'experiment');
  commit('Trial', { trial: '' });
  p.git('switch', '-q', 'main');
  const { result } = await start();
  await until(() => prompts().length === 2);
  await merge();
  p.git('switch', '-q', 'experiment');
  p.open('go');
  expect(changed((await result).branch)).toEqual(['three']);
});

test('work whose merge was undone can be had again after the branch has begun anew', async () => {
  night([
    ['One', 'touch one'],
    ['Two', 'touch two'],
  ]);
  await run({ limit: 1 });
  await merge();
  p.git('reset', '-q', '--keep', 'ORIG_HEAD');
  await run();
  p.git('reflog', 'expire', '--expire=now', '--all');
  p.git('gc', '--quiet', '--prune=now');
  await merge({ only: ['one'] });
  expect([p.exists('one'), p.exists('two')]).toEqual([true, false]);
});

test("a retry leaves a task's branch that the user has amended, and holds its own earlier try", async () => {
  night([['One', 'touch one; test -e "$HOME/../mended" || touch bad']]);
  const own = (await run()).tasks[0].branch;
  const firstTry = p.git('rev-parse', own).trim();
  p.git('switch', '-q', own);
  p.git('rm', '-q', 'bad');
  p.git('commit', '-q', '--amend', '--no-edit');
  p.git('switch', '-q', 'main');
  p.open('mended');
  await run({ retry: true });
  expect([changed(own), p.git('for-each-ref', '--points-at', firstTry)]).toEqual([
    ['one'],
    expect.stringContaining('held'),
  ]);
});
