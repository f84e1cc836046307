// A worktree goes in two steps, its folder and then git's record of it. A kill can come between.
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';
import { fanOut, worktrees } from '../../workflow/test/fan-out.js';

/** Runs the router, and kills it as it asks git to forget a worktree whose folder it has deleted. */
async function killBetween(args) {
  p.commitAll();
  const link = `${p.env.PATH}/git`;
  const git = fs.realpathSync(link);
  fs.rmSync(link);
  p.install(
    'git',
    `#!/bin/sh
case "$*" in *' worktree remove '*)
  for dir; do :; done
  if [ "$KILL" ] && '${git}' worktree list | grep -qF "$dir "; then kill -9 $PPID; exit 1; fi
esac
exec '${git}' "$@"
`,
  );
  const { code } = await p.run(args, { env: { KILL: 'yes' } });
  expect([code, p.git('worktree', 'list')]).toEqual([null, expect.stringContaining('prunable')]);
}

test('resume has git forget the worktree of a stage that was merged', async () => {
  fanOut({ write: { left: '' } }, {});
  await killBetween(['run', 'task']);
  expect([(await p.run(['resume'])).code, p.exists('left'), worktrees()]).toEqual([0, true, 0]);
});

test.each(['discard --yes', 'runs prune --keep 0'])(
  "%s has git forget a run's checkout",
  async (command) => {
    p.oneStage();
    await killBetween(['run', '--worktree', 'task']);
    expect([(await p.run(command.split(' '))).code, worktrees()]).toEqual([0, 0]);
  },
);

test("discard has git forget a backlog's worktree", async () => {
  p.oneStage({ acts: [{ write: { made: '' } }], stage: { checks: ['true'] } });
  p.write('TODO.md', '- [ ] one\n');
  await killBetween(['backlog', 'TODO.md']);
  expect([(await p.run(['discard', '--yes'])).code, worktrees()]).toEqual([0, 0]);
});

test("the user's own worktree is remembered while its disk is away", async () => {
  fanOut({}, {});
  await killBetween(['run', 'task']);
  p.git('worktree', 'add', '--detach', '../away');
  fs.renameSync(p.path('../away'), p.path('../unplugged'));
  expect((await p.run(['resume'])).code).toBe(0);
  expect([worktrees(), p.git('worktree', 'list')]).toEqual([1, expect.stringContaining('/away')]);
});
