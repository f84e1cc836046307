import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';

test('an unconfined agent that overwrites uncommitted work in the checkout is reported, with a copy', async () => {
  p.oneStage({ acts: [{ write: { [p.path('lib.js')]: 'theirs', made: '' } }] });
  p.write('lib.js', 'committed');
  p.commitAll();
  p.write('lib.js', 'mine');
  const { warnings, cautions } = await p.json(['run', 'task', '--worktree']);

  const [, dir] = /checkout changed .*: lib\.js; what was uncommitted is in (\S+)/.exec(
    warnings.join('\n'),
  );
  expect(p.read(`${dir}/lib.js`)).toBe('mine');
  expect(cautions).toContainEqual(expect.objectContaining({ code: 'checkout_changed' }));
});
