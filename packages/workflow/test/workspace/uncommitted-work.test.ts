import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { attempts, p, resume, run, until } from '../run.js';

async function warningsAfter(sh) {
  p.oneStage({ acts: [{ sh }] });
  p.write('notes', 'old\n');
  p.write('.gitignore', '.env\n');
  p.commitAll();
  p.write('notes', 'old\nmine\n');
  p.write('draft', 'draft\n');
  p.write('.env', 'A=1');
  return (await run()).warnings;
}

test.each([
  ['wipes', 'git checkout -q .; git clean -qfd'],
  ['overwrites', 'echo new | tee notes draft'],
])('uncommitted work that an agent %s is named, and the command brings it back', async (_, sh) => {
  const [warning] = await warningsAfter(sh);
  expect(warning).toContain('in draft, notes.');
  p.git('gc', '--quiet', '--prune=now');
  const command = warning.split(': git ')[1];
  for (const file of ['draft', 'notes']) p.git(...command.replace('FILE', file).split(' '));
  expect([p.read('notes'), p.read('draft')]).toEqual(['old\nmine\n', 'draft\n']);
});

test('edits beside it are no loss', async () => {
  expect(await warningsAfter('echo more >> draft; echo mine > notes')).toEqual([]);
});

test('a file that is too big to compare is named as soon as it changes', async () => {
  p.oneStage({ acts: [{ sh: 'echo more >> big' }] });
  p.commitAll();
  p.write('big', Buffer.alloc(2 ** 24 + 1));
  expect((await run()).warnings).toEqual([expect.stringContaining('overwritten in big.')]);
});

test('an ignored file that is deleted is named, with a copy', async () => {
  const [warning] = await warningsAfter('rm .env');
  const [, dir] = /deleted: \.env; what they held is in (\S+)$/.exec(warning);
  expect(p.read(`${dir}/.env`)).toBe('A=1');
});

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

test('a kill while git looks at the checkout again does not repeat the agent', async () => {
  p.oneStage({ acts: [{ out: 'Done.', write: { [`${p.root}/answered`]: '' } }] });
  p.commitAll();
  const git = fs.realpathSync(`${p.env.PATH}/git`);
  fs.rmSync(`${p.env.PATH}/git`);
  const wait = `cd '${p.root}'; mv answered looking && until test -e killed; do sleep 0.05; done`;
  p.install(
    'git',
    `#!/bin/sh\ncase "$*" in *status*-uall*) (${wait});; esac\nexec '${git}' "$@"\n`,
  );
  const router = p.start(['run', 'task', '--worktree']);
  await until(() => p.exists(`${p.root}/looking`));
  router.child.kill('SIGKILL');
  p.open('killed');
  await router.ended;
  expect([attempts(await resume()), p.order]).toEqual([['s:a:ok'], 'a']);
});

(process.platform === 'linux' ? test : test.skip)(
  "the lock that an agent's git left is removed",
  async () => {
    expect([await warningsAfter('touch .git/index.lock'), p.exists('.git/index.lock')]).toEqual([
      [expect.stringContaining('index.lock, which was removed')],
      false,
    ]);
  },
);
