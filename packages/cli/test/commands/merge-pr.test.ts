import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { BRANCH, landed, revision } from '../../../backlog/test/support/landed.js';

const URL = 'https://example.com/pull/1';
const TWO = { one: { a: '1' }, two: { b: '2' } };
const remote = (...args) => p.git('--git-dir', `${p.root}/remote`, ...args).trim();

function addRemote(...acts) {
  p.agent('gh', ...acts.map((act) => ({ readStdin: true, ...act })));
  p.git('init', '-q', '--bare', `${p.root}/remote`);
  p.git('remote', 'add', 'origin', `${p.root}/remote`);
}

test('it pushes the branch, gives gh the report, and leaves the checkout alone', async () => {
  const { progress } = await landed(TWO);
  const open = `a pull request for branch "${BRANCH}" into branch "main" already exists:\n${URL}\n`;
  addRemote({ out: `${URL}\n` }, { err: open, exit: 1 });
  p.git('push', '-qu', 'origin', 'main');
  expect((await p.run(['merge', '--pr'])).stdout).toContain(`Opened a pull request: ${URL}`);
  const [{ args, stdin }] = p.calls();
  expect(args.join(' ')).toBe(
    `pr create --head=${BRANCH} --base=main --title=2 tasks from TODO.md --body-file -`,
  );
  expect(stdin).toMatch(/2 tasks[^]*one[^]*two/);
  expect([remote('rev-parse', BRANCH), p.git('status', '-s')]).toEqual([revision(BRANCH), '']);
  expect(progress()).toEqual(['landed', 'landed']);
  expect(await p.json(['merge', '--pr'])).toMatchObject({ exit_code: 0, url: URL, was_open: true });
});

test('with --only, the push and the text hold those tasks alone', async () => {
  await landed({ alpha: { a: '1' }, beta: { b: '2' } });
  addRemote({ out: URL });
  const { branch } = await p.json(['merge', '--pr', '--only', 'beta']);
  expect(remote('log', '--format=%s', branch)).toBe('beta\nStart');
  expect(p.calls()[0].stdin).not.toContain('alpha');
});

test("the user's uncommitted work under a run's commits is never pushed", async () => {
  p.oneStage({ acts: [{ write: { result: '1' } }] });
  p.commitAll();
  addRemote({ out: URL });
  p.write('private', 'mine');
  await p.run(['run', '--worktree', '--', '--web it']);
  const { branch } = await p.json(['merge', '--pr']);
  expect(remote('log', '--format=', '--name-only', branch)).toBe('result\ncli-router.yaml');
  expect(p.calls('gh')[0].args).toContain('--title=--web it');
});

test('each failure names its cause', async () => {
  await landed(TWO);
  const error = async () => (await p.json(['merge', '--pr'])).error;
  expect(await error()).toMatch(/needs gh/);
  p.agent('gh');
  expect(await error()).toMatch(/no remote/);
  addRemote({ err: 'To get started, run: gh auth login', exit: 4 });
  p.install('pre-push', '#!/bin/sh\necho refused by the hook >&2; exit 1');
  p.git('config', 'core.hooksPath', p.env.PATH);
  expect([await error(), p.calls()]).toEqual([expect.stringMatching(/refused by the hook/), []]);
  p.git('config', '--unset', 'core.hooksPath');
  expect(await error()).toMatch(/was pushed, but gh.*gh auth login/);
});
