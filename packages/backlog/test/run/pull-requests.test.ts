import { continueTask, findBacklog } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { describeWithGh, gitHub } from '../../../../test/support/github.js';
import { p } from '../../../../test/support/project.js';
import { changed, night, prompts, run, states, todo } from '../support/night.js';

const ONE = ['One', 'echo "$(cat one)line" > one'];
const TWO = ['Two', 'echo "$(cat two)line" > two'];
const STACKED = [...TWO, 'depends_on: one'];
const publish = async () =>
  (await p.json(['merge', '--pr'])).pull_requests?.map(({ result }) => result);

async function opened(tasks, flags = ['--each']) {
  night(tasks);
  const hub = await gitHub();
  await run();
  await p.run(['merge', '--pr', ...flags]);
  return hub;
}

describeWithGh('with gh', () => {
  test('only unresolved comments of people who may write reach the agent, and once', async () => {
    const hub = await opened([ONE]);
    const [pull] = hub.pulls;
    hub.comment(pull, 'stranger', 'NOT-THIS');
    hub.comment(pull, 'reader', 'NOT-THIS');
    hub.comment(pull, 'maintainer', 'NOT-THIS', { thread: { isResolved: true } });
    hub.comment(pull, 'maintainer', 'NOT-THIS', { state: 'PENDING' });
    hub.comment(pull, 'maintainer', 'NOT-THIS', {
      author: { __typename: 'Bot', login: 'maintainer' },
    });
    hub.comment(pull, 'maintainer', 'NOT-THIS', { author: null });
    hub.comment(pull, 'maintainer', 'Use plain words');
    const author = { __typename: 'User', login: 'maintainer' };
    pull.reviews.push({ id: 'review', state: 'CHANGES_REQUESTED', body: 'Add a test', author });
    await run();
    await run();
    expect(prompts()).toEqual([
      expect.anything(),
      expect.stringMatching(/Add a test[^]*on one:1:\nUse plain words/),
    ]);
    expect(p.records).not.toContain('NOT-THIS');
    expect((await p.run(['status'])).stdout).toMatch(
      /cli-router merge \S+ --pr \S*only=one[^]*pull\/1 .*one/,
    );
    expect([await publish(), hub.git('show', `${pull.headRefName}:one`)]).toEqual([
      ['updated'],
      'lineline',
    ]);
    expect((await p.run(['status'])).stdout).not.toContain('Needs you');
  });

  test('a start whose only work comes from a review keeps its checks', async () => {
    const hub = await opened([ONE]);
    hub.comment(hub.pulls[0], 'maintainer', 'Shorter');
    await run();
    expect(findBacklog(p).state.commands.checks).toMatchObject([{ command: '! test -e bad' }]);
  });

  test('in a pull request of several tasks, a comment goes to the one that changed its file', async () => {
    const hub = await opened([ONE, TWO], []);
    hub.comment(hub.pulls[0], 'maintainer', 'Shorter');
    await run();
    expect(prompts().slice(2)).toEqual([expect.stringMatching(/^Task: One[^]*Shorter/)]);
  });

  test("a failed job's log reaches the agent once, and a fork's never", async () => {
    const hub = await opened([ONE]);
    const log = ['\x1b[31mFAIL sums', '##[error]Exit 1', 'Cleaning up']
      .map((line) => `2026-01-01T00:00:00.1234567Z ${line}\n`)
      .join('');
    hub.failCi(hub.pulls[0], log);
    hub.failCi(hub.pulls[0], 'NOT-THIS', { workflow_id: 2, head_repository: { id: 2 } });
    await run();
    await run();
    expect(prompts()).toEqual([
      expect.anything(),
      expect.stringContaining('printed:\n\nFAIL sums\n##[error]Exit 1\n'),
    ]);
    expect(prompts()[1]).not.toMatch(/NOT-THIS|Cleaning/);
  });

  test('a merged one is marked done, and later tasks have its work before and after a pull', async () => {
    const hub = await opened([ONE]);
    hub.squash(hub.pulls[0]);
    p.write('TODO.md', todo(ONE, ['Copy', 'cat one > copy']));
    const before = await run();
    expect([states(before), p.git('show', `${before.branch}:copy`)]).toEqual([
      { one: 'merged', copy: 'landed' },
      'line\n',
    ]);
    expect([p.read('TODO.md'), before.warnings]).toEqual([
      expect.stringContaining('- [x] One'),
      expect.arrayContaining([expect.stringContaining('yet to pull')]),
    ]);
    p.git('pull', '-q', '--ff-only');
    const after = await run();
    expect([changed(after.branch), after.warnings.join()]).toEqual([
      ['copy'],
      expect.not.stringContaining('yet to pull'),
    ]);
  });

  test('a rework that was never pushed does not pass for merged', async () => {
    const hub = await opened([ONE]);
    await continueTask({ ...(await p.host()), task: 'one', text: 'More' });
    hub.squash(hub.pulls[0]);
    expect(await publish()).toEqual(['refused']);
    expect(states(await run())).toEqual({ one: 'landed' });
  });

  test('a closed one drops its task', async () => {
    const hub = await opened([ONE, TWO]);
    hub.pulls[0].state = 'CLOSED';
    const receipt = await run();
    expect([states(receipt), changed(receipt.branch), prompts().length]).toEqual([
      { one: 'dropped', two: 'landed' },
      ['two'],
      2,
    ]);
  });

  test('once the one beneath is merged, a stacked one moves to main', async () => {
    const hub = await opened([ONE, STACKED]);
    hub.squash(hub.pulls[0]);
    p.git('pull', '-q', '--ff-only');
    await run();
    expect([await publish(), hub.pulls[1].baseRefName, hub.files(hub.pulls[1])]).toEqual([
      ['updated'],
      'main',
      ['two'],
    ]);
  });

  test('one that GitHub closed along with its base keeps its task', async () => {
    const hub = await opened([ONE, STACKED]);
    hub.squash(hub.pulls[0]);
    hub.pulls[1].state = 'CLOSED';
    expect(states(await run())).toEqual({ one: 'merged', two: 'landed' });
    await p.run(['merge', '--pr', '--each']);
    expect(hub.pulls.slice(2).map((pull) => [pull.baseRefName, hub.files(pull)])).toEqual([
      ['main', ['two']],
    ]);
  });

  test('GitHub being down is a warning, and the night goes on', async () => {
    const hub = await opened([ONE]);
    hub.isDown = true;
    p.write('TODO.md', todo(ONE, TWO));
    const { exit_code, warnings } = await run();
    expect([exit_code, warnings]).toEqual([
      0,
      expect.arrayContaining([expect.stringContaining('pull/1 was not read')]),
    ]);
  });
});
