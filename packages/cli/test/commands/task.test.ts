import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { changed, night, obeyRemarks, prompts, run } from '../../../backlog/test/support/night.js';

test("a task's id with the words forgotten is not taken for a prompt", async () => {
  night([['One', 'touch one']]);
  await run();
  expect([(await p.run(['continue', 'one'])).code, prompts().length]).toEqual([2, 1]);
});

test('continue --detach runs the task in the background', async () => {
  night([['One', 'touch one']]);
  obeyRemarks();
  const { backlog_id, branch } = await run();
  expect((await p.run(['continue', 'one', '<<touch more>>', '--detach'])).stdout).toBe(
    `${backlog_id}\n`,
  );
  expect([(await p.json(['wait'])).exit_code, changed(branch)]).toEqual([0, ['more', 'one']]);
});

test('discard takes a landed task off only with --yes, and names what went with it', async () => {
  night([
    ['One', 'echo 1 > one'],
    ['Two', 'echo 2 > one'],
  ]);
  const { backlog_id } = await run();
  expect(await p.run(['discard', 'one'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--yes'),
  });
  expect((await p.run(['discard', 'one', '--yes'])).stdout).toMatch(
    new RegExp(`two: Its change clashed.*cli-router backlog ${backlog_id}`, 's'),
  );
});

test('a clash at merge offers the replay, which resolves it', async () => {
  night([['One', 'echo theirs | tee -a one']]);
  await run();
  p.write('one', 'mine\n');
  p.git('add', 'one');
  p.git('commit', '-qm', 'Mine');
  const [, advised] = /cli-router (backlog \S+)/.exec((await p.run(['merge'])).stderr);
  await p.run(advised.split(' '));
  expect([(await p.run(['merge'])).code, p.read('one')]).toEqual([0, 'mine\ntheirs\n']);
});
