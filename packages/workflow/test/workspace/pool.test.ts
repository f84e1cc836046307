import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { createPool, worktrees } from '../fan-out.js';
import { p } from '../run.js';

const SETUP =
  'mkdir -p node_modules/dep; echo sound > node_modules/dep/index.js; echo >> "$HOME/setups"';
const setups = () => p.read('../home/setups').length;

/** Gives a function that runs a script in a clean worktree at HEAD, and returns what it prints. */
async function openPool(defaults) {
  p.oneStage({ defaults });
  p.write('.gitignore', 'node_modules\nbuild\ntarget\n.env\n');
  p.commitAll();
  const pool = await createPool();
  const inClean = (script) =>
    pool.withClean(p.git('rev-parse', 'HEAD').trim(), {}, async ({ place }) =>
      execFileSync('sh', ['-ec', script], { ...place, encoding: 'utf8' }),
    );
  return { pool, inClean };
}

test('a clean worktree keeps what the setup made and build caches, and nothing else of its last use', async () => {
  const { pool, inClean } = await openPool({ worktree_setup: SETUP, worktree_include: ['.env'] });
  p.write('.env', 'mine\n');
  await inClean(
    'mkdir build target; touch build/stale target/CACHEDIR.TAG node_modules/planted new; echo spoilt > .env',
  );
  expect([await inClean('echo * node_modules/*; cat .env'), setups()]).toEqual([
    'cli-router.yaml node_modules target node_modules/dep\nmine\n',
    1,
  ]);
  await pool.close();
  expect([worktrees(), p.git('for-each-ref', 'refs/cli-router')]).toEqual([0, '']);
});

test.each([
  ['an installed package was altered', 'echo false > node_modules/dep/index.js', () => {}],
  ['it was deleted', 'rm -r node_modules', () => {}],
  ['a lock file has changed', ':', () => (p.write('yarn.lock', ''), p.commitAll())],
])('the setup runs again if %s', async (_, script, change) => {
  const { inClean } = await openPool({ worktree_setup: SETUP });
  await inClean(script);
  change();
  expect([await inClean('cat node_modules/dep/index.js'), setups()]).toEqual(['sound\n', 2]);
});

test('the setup runs again for a script that it starts or a patch, and for no other code', async () => {
  p.write('package.json', JSON.stringify({ scripts: { postinstall: 'sh tools/mend.sh' } }));
  const { inClean } = await openPool({ worktree_setup: `: npm ci; ${SETUP}` });
  await inClean(':');
  const counts = [];
  for (const file of ['tools/other.sh', 'tools/mend.sh', 'patches/dep.diff']) {
    p.write(file, ':');
    p.commitAll();
    await inClean(':');
    counts.push(setups());
  }
  expect(counts).toEqual([1, 2, 3]);
});

test("with no setup, it has a copy of the user's packages, whose links lead into the worktree", async () => {
  p.write('lib/index.js', 'console.log("committed")');
  const { inClean } = await openPool({});
  fs.mkdirSync(p.path('node_modules'));
  fs.symlinkSync('../lib', p.path('node_modules/lib'));
  p.write('lib/index.js', 'console.log("uncommitted")');
  expect(await inClean(`node -e "require('lib')"`)).toBe('committed\n');
});

test('a setup that outlasts its limit is ended', async () => {
  const { inClean } = await openPool({ worktree_setup: 'sleep 60', setup_timeout_seconds: 0.1 });
  await expect(inClean(':')).rejects.toThrow('setup_timeout_seconds');
});

test("what the setup made stays out of a worktree's snapshots once .gitignore is emptied, after a kill too", async () => {
  const { pool } = await openPool({ worktree_setup: 'echo secret > .env' });
  const head = p.git('rev-parse', 'HEAD').trim();
  const worktree = pool.named('agent');
  await worktree.reset(head, undefined, { exactly: head });
  fs.writeFileSync(`${worktree.dir}/.gitignore`, '');
  const reopened = (await createPool()).at(worktree.dir);
  const changed = async (at) => p.git('diff', '--name-only', head, await at.snapshot());
  expect(await changed(worktree)).toBe('.gitignore\n');
  await reopened.reopen();
  expect(await changed(reopened)).toBe('.gitignore\n');
});
