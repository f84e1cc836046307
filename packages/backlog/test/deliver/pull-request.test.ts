import { continueTask, openPullRequest } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { describeWithGh, gitHub } from '../../../../test/support/github.js';
import { p } from '../../../../test/support/project.js';
import { commit, landed } from '../support/landed.js';
import { night, run } from '../support/night.js';

const open = async (options = {}) =>
  openPullRequest({ ...(await p.host()), describe: ({ tasks }) => `About ${tasks}`, ...options });
const results = async (options = {}) =>
  (await open(options)).pull_requests.map(({ result }) => result);

/** A task that appends a line each time that it runs. */
async function reworkable(...others) {
  night([['One', 'echo "$(cat one)line" > one'], ...others]);
  const hub = await gitHub();
  await run();
  await open({ each: true });
  const rework = async () => continueTask({ ...(await p.host()), task: 'one', text: 'More' });
  return { hub, rework };
}

describeWithGh('with gh', () => {
  test('each task gets one, in the repository that was pushed to, and only once', async () => {
    await landed({ one: { a: '1' }, two: { b: '2' } });
    const hub = await gitHub();
    p.git('remote', 'add', 'upstream', 'https://github.com/vendor/app.git');
    expect(await results({ each: true, draft: true })).toEqual(['opened', 'opened']);
    expect(
      hub.pulls.map((pull) => [
        pull.repositoryId,
        pull.title,
        pull.draft,
        pull.baseRefName,
        hub.files(pull),
      ]),
    ).toEqual([
      ['me/app', 'one', true, 'main', ['a']],
      ['me/app', 'two', true, 'main', ['b']],
    ]);
    expect(
      hub.pulls.map(({ body }) => [
        /About (.*)/.exec(body)[1],
        body.includes('None has seen the files'),
      ]),
    ).toEqual([
      ['one', false],
      ['two', true],
    ]);
    expect([await results({ each: true }), await results(), hub.pulls.length]).toEqual([
      ['unchanged', 'unchanged'],
      ['unchanged', 'unchanged'],
      2,
    ]);
  });

  test('one that depends on another, or edits its lines, is stacked on it', async () => {
    p.write('TODO.md', '- [ ] lib\n- [ ] other\n- [ ] app\n  - depends_on: lib\n- [ ] edit\n');
    await landed({
      lib: { lib: '1' },
      other: { other: '1' },
      app: { app: '1' },
      edit: { other: '2' },
    });
    const hub = await gitHub();
    await open({ each: true });
    const [lib, other] = hub.pulls.map(({ headRefName }) => headRefName);
    expect(hub.pulls.map((pull) => [pull.baseRefName, hub.files(pull)])).toEqual([
      ['main', ['lib']],
      ['main', ['other']],
      [lib, ['app']],
      [other, ['other']],
    ]);
  });

  test('one that needs two stands on the later, and brings the earlier with it', async () => {
    p.write('TODO.md', '- [ ] a\n- [ ] b\n- [ ] both\n  - depends_on: a, b\n');
    await landed({ a: { a: '1' }, b: { b: '1' }, both: { both: '1' } });
    const hub = await gitHub();
    await open({ each: true });
    const [, b, both] = hub.pulls;
    expect([both.baseRefName, hub.files(both)]).toEqual([b.headRefName, ['a', 'both']]);
    expect(await results({ each: true })).toEqual(['unchanged', 'unchanged', 'unchanged']);
  });

  test('one that is red by itself holds up no other', async () => {
    night(
      [
        ['Lib', 'touch lib'],
        ['App', 'touch app'],
        ['Other', 'touch other'],
      ],
      {
        stage: { checks: ['test -e lib || ! test -e app'] },
      },
    );
    const hub = await gitHub();
    await run();
    expect(await results({ each: true })).toEqual(['opened', 'refused', 'opened']);
    expect(hub.pulls.map(({ title }) => title)).toEqual(['Lib', 'Other']);
  });

  test('a rework replaces the commit and our text, and moves what is stacked on it', async () => {
    const { hub, rework } = await reworkable(['Two', 'echo > two', 'depends_on: one']);
    const [one, two] = hub.pulls;
    one.body = `My note\n${one.body.replace('About one', 'Old evidence')}`;
    await rework();
    expect(await results()).toEqual(['updated', 'updated']);
    expect([
      hub.git('show', `${two.headRefName}:one`),
      hub.git('log', '--format=%s', `main..${two.headRefName}`),
    ]).toEqual(['lineline', 'Two\nOne']);
    expect([hub.pulls.length, one.body]).toEqual([
      2,
      expect.stringMatching(/^My note\n[^]*About one/),
    ]);
  });

  test("a rework never overwrites somebody else's push", async () => {
    const { hub, rework } = await reworkable();
    const branch = hub.pulls[0].headRefName;
    const theirs = hub.git('commit-tree', `${branch}^{tree}`, '-p', branch, '-m', 'Theirs');
    hub.git('update-ref', `refs/heads/${branch}`, theirs);
    await rework();
    const { exit_code, error } = await p.json(['merge', '--pr']);
    expect([exit_code, error, hub.git('rev-parse', branch)]).toEqual([
      5,
      expect.stringContaining('Somebody else has pushed'),
      theirs,
    ]);
  });

  test("status lists a run's, and no longer advises a merge", async () => {
    p.oneStage({ acts: [{ write: { one: 'x' } }] });
    p.commitAll();
    await gitHub();
    await p.run(['run', 'x', '--worktree']);
    const { url } = await open();
    expect(await p.json(['status'])).toMatchObject({ needs: [], pull_requests: [{ url }] });
  });

  test('a replay onto a newer main is no reason to push', async () => {
    await reworkable();
    commit('Today', { today: '1' });
    await run();
    expect(await results()).toEqual(['unchanged']);
  });

  test('a push whose pull request failed to open is finished by the next call', async () => {
    await landed({ one: { a: '1' } });
    const hub = await gitHub();
    hub.isDown = true;
    await expect(open()).rejects.toThrow('was pushed, but gh opened no pull request');
    hub.isDown = false;
    expect(await results()).toEqual(['opened']);
  });

  test('its text closes the issue of each task, and a title closes none', async () => {
    night([]);
    const hub = await gitHub();
    const url = 'https://github.com/me/app/issues/9';
    await run({
      tasks: {
        text: JSON.stringify([
          { number: 9, title: 'The fix #7 made is slow', body: '<<echo > one>>', url },
        ]),
      },
    });
    await p.run(['merge', '--pr']);
    expect(hub.pulls).toMatchObject([
      { title: 'The fix (#7) made is slow', body: expect.stringContaining(`\nCloses ${url}\n`) },
    ]);
  });
});
