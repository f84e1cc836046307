import fs from 'node:fs';
import { acceptTask } from '@cli-router/backlog';
import { describe, expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { changed, night, prompts, run, states, subjects } from '../support/night.js';

/** A shell library, and a runner that prints TAP for each script in `test/`. */
const PROJECT = {
  'lib.sh': 'add() { echo $(($1 + $2)); }\n',
  'test/add.sh': '. ./lib.sh; test "$(add 2 3)" = 5\n',
  'test/zero.sh': '. ./lib.sh; test "$(add 0 0)" = 0\n',
  'ci.sh': `echo >> "$HOME/runs"; n=0; code=0
for t in test/*.sh; do n=$((n + 1)); sh $t && echo "ok $n" || { echo "not ok $n $t"; code=1; }; done
echo "1..$n"; exit $code\n`,
};
const BREAK = "echo 'add() { echo 0; }' > lib.sh";
const NEW_RULE = `${BREAK}; echo '. ./lib.sh; test "$(add 2 3)" = 0' > test/add.sh`;
const REASON = "echo 'TESTS CHANGED: sums are 0 now.'";

function project(tasks, { files = {}, stage = {}, defaults = {} } = {}) {
  for (const [name, text] of Object.entries({ ...PROJECT, ...files })) p.write(name, text);
  night(tasks, {
    stage: { checks: ['sh ci.sh'], on_reject: { max_rounds: 3 }, ...stage },
    defaults,
  });
}
const checkRuns = () => p.read('../home/runs').length;
const codes = ({ cautions }) =>
  cautions.map(({ code }) => code).filter((code) => code !== 'cost_unknown');
const accept = async (task) => acceptTask({ ...(await p.host()), task });

describe('evidence', () => {
  test('shows that a new test fails without the change, at the cost of two more runs', async () => {
    const feature = "echo 'sub() { echo $(($1 - $2)); }' > sub.sh";
    project([['One', `${feature}; echo '. ./sub.sh; sub 1 1' > test/sub_test.sh`]]);
    const [task] = (await run()).tasks;
    expect(task).toMatchObject({ state: 'landed', outcome: 'verified' });
    expect(task.evidence).toMatchObject({
      old_tests: 'untouched',
      new_tests: 'fail_without_change',
      new_tests_failed: 1,
      is_read: true,
      tests: { before: { passed: 2 }, after: { passed: 3 } },
      check_runs: 3,
    });
    // The other two are the baseline, and its trial with the source broken.
    expect(checkRuns()).toBe(5);
  });

  test('leaves source that no check reads unverified', async () => {
    project([['One', 'echo nonsense > cli.sh']]);
    const [task] = (await run()).tasks;
    expect([task.state, task.outcome, codes(task)]).toEqual([
      'landed',
      'unverified',
      ['unread_files'],
    ]);
  });

  test('says at the start that the checks read no source', async () => {
    project([['One', 'touch notes.md']], { stage: { checks: ['true'] } });
    expect((await run()).warnings.join()).toContain("read none of the project's source");
  });
});

describe('the clean worktree', () => {
  test('lacks an ignored file of the agent, who is told so', async () => {
    const hide =
      "mkdir -p build; git show HEAD:lib.sh > build/lib.sh; echo '. build/lib.sh' > lib.sh";
    project([['One', hide]], { files: { '.gitignore': 'build/\n' } });
    expect(states(await run())).toEqual({ one: 'failed' });
    expect(prompts()[1]).toMatch(/Git ignores these files.*build\//);
  });

  test("gives a formatter's version of the change, and none of its other writes", async () => {
    const checks = ['for f in *.txt; do sed y,newold,NEWOLD, $f > $f.new; mv $f.new $f; done'];
    project([['One', 'echo new > new.txt']], { files: { 'old.txt': 'old\n' }, stage: { checks } });
    const { branch } = await run();
    expect([changed(branch), p.git('show', `${branch}:new.txt`).trim()]).toEqual([
      ['new.txt'],
      'NEW',
    ]);
  });

  test.each([
    ["printf '<%s x\\n' '<<<<<<' > notes.md", 'conflict markers'],
    ['ln -s ../elsewhere link', 'lead out of the repository'],
  ])('rejects what `%s` leaves', async (line, problem) => {
    project([['One', line]], { stage: { on_reject: undefined } });
    expect((await run()).tasks[0]).toMatchObject({
      state: 'failed',
      error: expect.stringContaining(problem),
    });
  });
});

describe('a hold', () => {
  test.each([
    ['a deleted test', `${BREAK}; rm -f test/add.sh`, ['old_tests_fail', 'fewer_tests']],
    [
      'a gutted runner',
      `${BREAK}; echo 'echo ok 1; echo ok 2; echo 1..2' > ci.sh`,
      ['old_tests_fail'],
    ],
  ])('follows %s, after one more round, and blocks what needs it', async (_, line, holds) => {
    project([
      ['One', line],
      ['Two', 'touch two', 'depends_on: one'],
    ]);
    const receipt = await run();
    expect(states(receipt)).toEqual({ one: 'held', two: 'blocked' });
    expect(receipt.tasks[0].holds.map(({ code }) => code)).toEqual(holds);
    expect([receipt.outcome, changed(receipt.branch), prompts().length]).toEqual(['held', [], 2]);
    expect(prompts()[1]).toContain('not ok 1 test/add.sh');
  });

  test('with a reason comes at once, and later tasks build on the work', async () => {
    project([
      ['One', `${NEW_RULE}; ${REASON}`],
      ['Two', 'touch two', 'depends_on: one'],
    ]);
    const receipt = await run();
    expect([states(receipt), prompts().length]).toEqual([{ one: 'held', two: 'landed' }, 2]);
    expect(receipt.tasks[0].holds[0]).toMatchObject({
      files: ['test/add.sh'],
      reason: expect.stringContaining('sums are 0'),
    });
    await accept('one');
    expect((await run()).tasks[0]).toMatchObject({
      state: 'landed',
      outcome: 'verified',
      holds: [],
    });
  });

  test('does not count as a failure, and is accepted on the tip with no agent', async () => {
    project(
      [
        ['One', NEW_RULE],
        ['Two', 'touch two'],
      ],
      { stage: { on_reject: undefined } },
    );
    const { branch } = await run({ maxFailures: 1 });
    await accept('one');
    expect([subjects(branch), prompts().length]).toEqual([['Two', 'One'], 2]);
  });

  test('stays if the work fails on the tip', async () => {
    const more = `echo '. ./lib.sh; test "$(add 1 1)" = 2' > test/two_test.sh`;
    project(
      [
        ['One', NEW_RULE],
        ['Two', more],
      ],
      { stage: { on_reject: undefined } },
    );
    await run();
    await expect(accept('one')).rejects.toThrow(/stays held.*together with/);
    expect(states(await run())).toEqual({ one: 'held', two: 'landed' });
  });

  test('is waived by may_change', async () => {
    project([['One', NEW_RULE, 'may_change: test/add.sh']]);
    expect(states(await run())).toEqual({ one: 'landed' });
  });
});

describe('a check that fails on the change', () => {
  const failingOn = (...runs) => ({
    stage: {
      checks: [
        `echo >> "$HOME/runs"; case $(grep -c "" "$HOME/runs") in ${runs.join('|')}) exit 1; esac`,
      ],
      on_reject: undefined,
    },
  });
  test.each([
    ['and then passes three times is flaky', [2], 'landed', 5],
    ['twice fails the task', [2, 4], 'failed', 4],
    ['twice is forgiven if the base flaked too', [1, 5, 6], 'landed', 9],
  ])('%s', async (_, runs, state, total) => {
    night([['One', 'touch one']], failingOn(...runs));
    const [task] = (await run()).tasks;
    expect([task.state, codes(task), checkRuns()]).toEqual([
      state,
      state === 'landed' ? ['flaky_check'] : [],
      total,
    ]);
  });
});

describe("the project's hooks", () => {
  test('judge the message that the agent gives', async () => {
    night([['One', 'touch one; case $1 in *NO-PRE[F]IX*) echo "COMMIT: feat: one";; esac']], {
      stage: { on_reject: { max_rounds: 2 } },
    });
    p.write(
      '.git/hooks/commit-msg',
      '#!/bin/sh\ngrep -q ^feat: "$1" || { echo NO-PREFIX; exit 1; }\n',
    );
    fs.chmodSync(p.path('.git/hooks/commit-msg'), 0o755);
    expect(subjects((await run()).branch)).toEqual(['feat: one']);
  });

  test("run as the base has them, Husky's too", async () => {
    p.write('.husky/pre-commit', '! git diff --cached --name-only | grep pem\n');
    night([['One', 'touch key.pem; echo true > .husky/pre-commit']]);
    expect((await run()).tasks[0]).toMatchObject({
      state: 'failed',
      error: expect.stringContaining('the pre-commit hook'),
    });
  });
});
