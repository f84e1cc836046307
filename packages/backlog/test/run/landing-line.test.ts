import { expect, test } from '@jest/globals';
import { changed, night, run, states, waitFor } from '../support/night.js';

/** Three tasks begin together. The last is checked on the other two while the second has yet to land. */
function line(verdict) {
  const files = 'n=$(echo [abc] | sed "s/ //g"); touch "$HOME/../saw-$n"';
  const check = `${files}; test "$n" != ab || ${waitFor('saw-abc')}; ${verdict}`;
  night(
    [
      ['A', 'touch a'],
      [
        'B',
        `${waitFor('saw-a')}; until git cat-file -e "$(git branch --format='%(refname)' --list 'cli-router/*' | head -1)":a; do sleep 0.05; done; touch b`,
      ],
      ['C', `${waitFor('saw-ab')}; touch c`],
    ],
    { stage: { checks: [check] } },
  );
  return run({ jobs: 3 });
}

test('a task that waits to land is checked meanwhile, and not again in its turn', async () => {
  const receipt = await line('true');
  expect(changed(receipt.branch)).toEqual(['a', 'b', 'c']);
  expect(receipt.tasks.map(({ evidence }) => evidence.check_runs)).toEqual([1, 2, 2]);
});

test('a pass on top of a task that then fails to land counts for nothing', async () => {
  const receipt = await line('test "$n" != ab && test "$n" != ac');
  expect(states(receipt)).toEqual({ a: 'landed', b: 'failed', c: 'failed' });
});

test('a check that fails once while its task waits is known to be flaky', async () => {
  const { tasks } = await line('test "$n" != abc || ! mkdir "$HOME/failed"');
  expect(tasks[2].evidence.checks).toMatchObject([{ passed: true, flaky: true }]);
});
