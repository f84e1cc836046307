import fs from 'node:fs';
import { acceptTask, continueTask, discardTask, mergeWork } from '@cli-router/backlog';
import { journalPath } from '@cli-router/store/internal';
import { describe, expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { commit, revision } from '../support/landed.js';
import {
  about,
  changed,
  fileOn,
  night,
  obeyRemarks,
  prompts,
  run,
  states,
  subjects,
} from '../support/night.js';

const ONE = ['One', 'echo 1 | tee -a one'];
const TWO = ['Two', 'echo 2 | tee -a two'];

describe("a start replays unmerged work onto the user's branch", () => {
  test('whichever branch is checked out, and pays nobody', async () => {
    night([ONE, TWO]);
    await run();
    const today = commit('Today', { today: '' });
    p.git('switch', '-qc', 'elsewhere', 'main~');
    const { branch, base, exit_code } = await run();
    expect([exit_code, base, subjects(branch), prompts().length]).toEqual([
      0,
      today,
      ['One', 'Two'],
      2,
    ]);
  });

  test('and does again what clashes or turns red there', async () => {
    const needsOld = ['Two', 'test -e new || touch old; touch two'];
    night([ONE, needsOld, ['Three', 'touch three']], {
      stage: { checks: ['! test -e old -a -e new'] },
    });
    await run();
    commit('Today', { one: 'mine\n', new: '' });
    const { branch } = await run();
    expect([subjects(branch), changed(branch)]).toEqual([
      ['Three', 'One', 'Two'],
      ['one', 'three', 'two'],
    ]);
    expect(fileOn(branch, 'one')).toBe('mine\n1\n');
  });

  test('and does again what would be held there', async () => {
    p.write('ci.sh', 'for t in *_test.sh; do sh $t || exit; done');
    p.write('a_test.sh', '');
    night([['One', 'test -e b_test.sh || echo sh a_test.sh > ci.sh; touch one']], {
      stage: { checks: ['sh ci.sh'] },
    });
    await run();
    commit('Today', { 'b_test.sh': 'test ! -e one' });
    const { tasks } = await run();
    expect(tasks).toMatchObject([{ state: 'failed', evidence: { checks: [{ passed: false }] } }]);
  });

  test('but keeps, unverified, what a release without evidence landed', async () => {
    p.write('ci.sh', 'for t in *_test.sh; do sh $t || exit; done');
    p.write('a_test.sh', '');
    night([['One', 'echo sh a_test.sh > ci.sh; touch one']], { stage: { checks: ['sh ci.sh'] } });
    const { backlog_dir } = await run();
    const journal = journalPath(backlog_dir);
    const older = (line) => JSON.stringify({ ...JSON.parse(line), evidence: undefined });
    fs.writeFileSync(journal, fs.readFileSync(journal, 'utf8').replace(/.+/g, older));
    commit('Today', { 'b_test.sh': 'test ! -e one' });
    expect((await run()).tasks).toMatchObject([{ state: 'landed', outcome: 'unverified' }]);
  });

  test('unless that is red itself', async () => {
    night([ONE]);
    const before = await run();
    commit('Broken', { bad: '' });
    const after = await run();
    expect([after.base, states(after)]).toEqual([before.base, { one: 'landed' }]);
    expect(after.warnings).toEqual([expect.stringMatching(/does not follow main.*fails there/)]);
  });

  test('and knows work that was squashed into it', async () => {
    night([ONE, ['Two', 'echo 2 > one']]);
    await run();
    commit('Squashed', { one: '2\n' });
    expect([states(await run()), prompts().length]).toEqual([{ one: 'merged', two: 'merged' }, 2]);
    expect((await mergeWork(await p.host())).marked).toEqual(['one', 'two']);
  });

  test('with what the user amended on the branch', async () => {
    night([ONE]);
    const { branch } = await run();
    p.git('switch', '-q', branch);
    p.write('one', 'amended');
    // No agent may commit such a link.
    fs.symlinkSync('../outside', p.path('link'));
    p.git('add', 'link');
    p.git('commit', '-qa', '--amend', '--no-edit');
    p.git('switch', '-q', 'main');
    const today = commit('Today', { today: '' });
    expect([(await run()).base, fileOn(branch, 'one')]).toEqual([today, 'amended']);
  });
});

test('a task is no longer verified once the test that read its change is dropped', async () => {
  p.write('lib.sh', 'sum=5');
  p.write('a_test.sh', '');
  const tasks = [
    ['Test', 'echo . ./lib.sh > b_test.sh'],
    ['Code', 'echo sum=6 > lib.sh'],
  ];
  night(tasks, { stage: { checks: ['for t in *_test.sh; do sh $t || exit; done'] } });
  expect((await run()).tasks[1].outcome).toBe('verified');
  await discardTask(await about('test'));
  expect((await run()).tasks[1]).toMatchObject({
    outcome: 'unverified',
    evidence: { is_read: false },
  });
});

test('a commit that the user has amended is not verified, and a merge checks it', async () => {
  night([ONE]);
  const { branch } = await run();
  p.git('switch', '-q', branch);
  p.write('bad', '');
  p.git('add', 'bad');
  p.git('commit', '-q', '--amend', '--no-edit');
  p.git('switch', '-q', 'main');
  p.write('TODO.md', `${p.read('TODO.md')}- [ ] Two\n`);
  expect((await run()).tasks[0].outcome).toBe('unverified');
  await expect(mergeWork(await p.host())).rejects.toMatchObject({ code: 'check_failed' });
});

test('a task whose merge was undone waits to be merged again, and is not paid for twice', async () => {
  night([ONE]);
  await run();
  await mergeWork(await p.host());
  p.git('reset', '-q', '--hard', 'HEAD~');
  expect([states(await run()), prompts().length]).toEqual([{ one: 'landed' }, 1]);
  expect((await mergeWork(await p.host())).marked).toEqual(['one']);
});

describe('a kill at a git call', () => {
  /** Notes how far the journal and the branches are at each call, and kills the router at one of them. */
  function watchGit() {
    const real = fs.realpathSync(`${p.env.PATH}/git`);
    fs.rmSync(`${p.env.PATH}/git`);
    p.install(
      'git',
      `#!/bin/sh
if test -e '${p.root}/router'; then
  cd '${p.cwd}'
  echo $(cat .cli-router/backlogs/*/journal.jsonl | grep -c '') $(cat .git/refs/heads/cli-router/*) >> '${p.root}/moments'
  read -r pid at < '${p.root}/router'
  if test "$(grep -c '' '${p.root}/moments')" -ge "$at"; then kill -9 "$pid"; exit 1; fi
  cd "$OLDPWD"
fi
exec '${real}' "$@"
`,
    );
  }

  async function runUntilCall(args, at) {
    p.write('../moments', '');
    const { child, ended } = p.start(args);
    p.write('../router', `${child.pid} ${at}\n`);
    await ended;
    fs.rmSync(p.path('../router'));
    return p.read('../moments').trim().split('\n');
  }

  /**
   * Calls between which neither the journal nor a branch changes leave the same records, so the first
   * of them stands for the rest. With EVERY_GIT_CALL=1, none is left out.
   */
  async function atEachCall(args, check) {
    watchGit();
    const copy = (from, to) => {
      fs.rmSync(p.path(to), { recursive: true, force: true, maxRetries: 5 });
      fs.cpSync(p.path(from), p.path(to), { recursive: true, preserveTimestamps: true });
    };
    for (const name of ['project', 'home']) copy(`../${name}`, `../saved-${name}`);
    const moments = await runUntilCall(args, 1e9);
    const calls = moments.flatMap((moment, at) =>
      process.env.EVERY_GIT_CALL || moment !== moments[at - 1] ? at + 1 : [],
    );
    expect(calls.length).toBeGreaterThan(1);
    for (const call of calls) {
      for (const name of ['project', 'home']) copy(`../saved-${name}`, `../${name}`);
      await runUntilCall(args, call);
      await check();
    }
  }

  const LONG_MS = process.env.EVERY_GIT_CALL ? 3_600_000 : 600_000;

  test(
    'leaves a drop whole or not begun',
    async () => {
      night([ONE, ['Needs one', 'echo 2 | tee -a one'], TWO]);
      const { branch } = await run();
      const oldTip = revision(branch);
      await atEachCall(['discard', 'one', '--yes'], async () => {
        expect([['One', 'Needs one', 'Two'], ['Two']]).toContainEqual(subjects(branch));
        await discardTask(await about('one')).catch((error) =>
          expect(error.message).toMatch(/is dropped/),
        );
        expect([subjects(branch), p.git('for-each-ref', '--points-at', oldTip)]).toEqual([
          ['Two'],
          expect.stringContaining('held'),
        ]);
        expect(states(await run({ only: ['two'] }))).toEqual({
          one: 'dropped',
          'needs-one': 'skipped',
          two: 'landed',
        });
      });
    },
    LONG_MS,
  );

  test(
    'leaves a task held or accepted, and its commit on the branch once at most',
    async () => {
      p.env.MY_TOKEN = 'made-up-4f9a71c2';
      night([['One', 'echo $MY_TOKEN > one'], TWO]);
      const { branch } = await run();
      await atEachCall(['accept', 'one'], async () => {
        const hasLanded = subjects(branch).includes('One');
        const refusal = await acceptTask(await about('one')).then(
          () => '',
          (error) => error.message,
        );
        expect(refusal).toMatch(hasLanded ? /its state is landed/ : /^$/);
        expect([states(await run()), subjects(branch), prompts().length]).toEqual([
          { one: 'landed', two: 'landed' },
          ['Two', 'One'],
          2,
        ]);
        expect(p.git('branch', '--list', `${branch}--*`)).toBe('');
      });
    },
    LONG_MS,
  );

  test(
    'leaves the old version of a task or its rework, and the next start lands that',
    async () => {
      night([ONE, TWO]);
      obeyRemarks();
      const { branch } = await run();
      const text = '<<echo mended > one>>';
      await atEachCall(['continue', 'one', text], async () => {
        expect(['1\n', 'mended\n']).toContain(fileOn(branch, 'one'));
        expect(subjects(branch)).toEqual(['One', 'Two']);
        let receipt = await run();
        if (receipt.tasks[0].remarks.length === 0)
          receipt = await continueTask(await about('one', { text }));
        expect([
          states(receipt),
          subjects(branch),
          fileOn(branch, 'one'),
          prompts().length,
        ]).toEqual([{ one: 'landed', two: 'landed' }, ['One', 'Two'], 'mended\n', 3]);
      });
    },
    LONG_MS,
  );
});
