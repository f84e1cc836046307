import fs from 'node:fs';
import { pruneRuns } from '@cli-router/workflow';
import { expect, test } from '@jest/globals';
import { fanOut, gitState } from '../fan-out.js';
import { p, run } from '../run.js';

test.each([
  ['a file replaces its folder', 'rm -r conf; echo x > conf', 'conf/.env'],
  ['a link replaces its folder', 'rm -r conf; ln -s elsewhere conf', 'conf/.env'],
  ['a folder replaces it', ': > .gitignore; mkdir .env; touch .env/x', '.env'],
])('an ignored file survives a merge in which %s', async (_, sh, file) => {
  fanOut({}, { sh });
  p.write('.gitignore', '.env\n');
  p.write('conf/tracked', '');
  p.commitAll();
  p.write(file, 'mine');
  expect(await run()).toMatchObject({ exit_code: 5, error: expect.stringContaining(file) });
  expect(p.read(file)).toBe('mine');
});

test('a folder of tracked files may become a file', async () => {
  fanOut({}, { sh: 'rm -r conf; echo x > conf' });
  p.write('conf/tracked', '');
  p.commitAll();
  expect([(await run()).exit_code, p.read('conf')]).toEqual([0, 'x\n']);
});

test('a private file stays private through a merge', async () => {
  fanOut({ sh: 'echo more >> key' }, { sh: 'chmod +x tool' });
  for (const name of ['key', 'tool']) fs.writeFileSync(p.path(name), '', { mode: 0o600 });
  p.commitAll();
  await run();
  expect(['key', 'tool'].map((name) => fs.statSync(p.path(name)).mode & 0o777)).toEqual([
    0o600, 0o700,
  ]);
});

test.each(['--assume-unchanged', '--skip-worktree'])(
  'edits hidden by %s are seen and kept',
  async (flag) => {
    fanOut({}, { sh: 'echo agent >> local.conf' });
    p.write('local.conf', 'shared\n');
    p.commitAll();
    p.git('update-index', flag, 'local.conf');
    p.write('local.conf', 'mine\n');
    expect([(await run()).exit_code, p.read('local.conf')]).toEqual([0, 'mine\nagent\n']);
    expect(p.git('status', '--porcelain')).toBe('');
  },
);

test('work outside a sparse checkout is merged, and absent files are not taken for deleted', async () => {
  fanOut(
    { write: { 'fresh/new.txt': 'new' } },
    { write: { 'out/a.txt': 'changed' } },
    { defaults: { track_changes: true } },
  );
  for (const name of ['in/a.txt', 'out/a.txt', 'out/b.txt']) p.write(name, name);
  p.commitAll();
  p.git('sparse-checkout', 'set', '--cone', 'in');
  const before = gitState();
  const { exit_code, artifacts } = await run();
  expect([exit_code, p.read('fresh/new.txt'), p.read('out/a.txt'), p.exists('out/b.txt')]).toEqual([
    0,
    'new',
    'changed',
    false,
  ]);
  expect(p.read(artifacts.diff).match(/(?<=^diff --git a\/)\S+/gm)).toEqual([
    'fresh/new.txt',
    'out/a.txt',
  ]);
  expect(gitState()).toEqual(before);
});

test("work in a submodule's folder, or in one that the set-up made, is kept", async () => {
  const defaults = { worktree_setup: 'mkdir deps; touch deps/lib' };
  fanOut({}, { write: { 'sub/work.txt': 'work', 'deps/patch': 'patch' } }, { defaults });
  p.write('.gitignore', 'deps\n');
  p.commitAll();
  p.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},sub`);
  fs.mkdirSync(p.path('sub'));
  const { warnings } = await run();
  expect(warnings).toEqual([expect.stringMatching(/right\.ignored: deps\/patch, sub\/$/)]);
  expect(p.artifact('right.ignored/sub/work.txt')).toBe('work');
});

test('a run whose work was never merged is not pruned', async () => {
  fanOut({}, { write: { 'half.txt': 'half' }, exit: 7 });
  p.commitAll();
  await run();
  const { config, ...place } = await p.host();
  expect(await pruneRuns(config, place, { keep: 0 })).toEqual({
    removed: [],
    kept: [{ id: expect.any(String), reason: expect.stringContaining('never merged') }],
  });
});

test('pruning with no rule is refused', async () => {
  p.oneStage();
  await run();
  const { config, ...place } = await p.host();
  await expect(pruneRuns(config, place, {})).rejects.toThrow("needs 'keep'");
  expect(p.runs()).toHaveLength(1);
});
