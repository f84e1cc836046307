import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { reversed } from '@cli-router/git';
import { describe, expect, test } from '@jest/globals';
import { swapFiles } from '../src/staging.js';
import { open, p, sh } from './open.js';

const LINES = '1\n2\n3\n4\n5\n6\n7\n';
const listing = () =>
  fs
    .readdirSync(p.cwd, { recursive: true })
    .filter((name) => !/^\.git(\/|$)/.test(name))
    .sort();

test('every kind of entry arrives, and goes again', async () => {
  for (const name of ['dir/file', 'file', 'gone/deep/file']) p.write(name, name);
  const { files, inWorktree } = await open();
  const before = listing();
  const { change } = await inWorktree(String.raw`
    rm -r dir file gone; echo x > dir; mkdir file; ln -s ../a.txt file/link; chmod +x a.txt
    for name in '\377\376' 'new\nline' '-n *' 'caf\303\251'; do echo odd > "$(printf -- "$name")"; done`);
  expect(await files.apply(change)).toEqual([]);
  expect([await files.snapshot(), p.read('file/link'), p.read('new\nline')]).toEqual([
    change.to,
    'one\n',
    'odd\n',
  ]);
  expect(await files.apply(reversed(change))).toEqual([]);
  expect([listing(), p.git('status', '--porcelain')]).toEqual([before, '']);
});

test('taking a change back keeps later edits, or names the clash and writes nothing', async () => {
  p.write('long', LINES);
  const { files, inCheckout } = await open();
  const change = await inCheckout('echo 8 >> long; echo new > new');
  p.write('new', 'mine\n');
  expect([await files.apply(reversed(change)), p.read('long')]).toEqual([['new'], `${LINES}8\n`]);
  sh(`echo new > new; printf '0\n${LINES}8\n' > long`);
  expect([await files.apply(reversed(change)), p.read('long')]).toEqual([[], `0\n${LINES}`]);
});

test('named files are put back, and no others', async () => {
  const { files, inCheckout } = await open();
  const { from } = await inCheckout('rm a.txt; touch b c');
  await files.restoreFiles(from, ['a.txt', 'b']);
  expect(listing()).toEqual(['a.txt', 'c']);
});

test('a restore spares what was ignored at the time', async () => {
  p.write('.gitignore', '.env\n');
  const { files, inCheckout } = await open();
  p.write('.env', 'mine');
  const { from } = await inCheckout('rm .gitignore; touch new');
  await files.restore(from, ['.env']);
  expect([listing(), await files.snapshot()]).toEqual([['.env', '.gitignore', 'a.txt'], from]);
});

describe('bytes that git would drop', () => {
  const notebook = () => {
    p.write('.gitattributes', '*.nb filter=strip\n');
    p.write('n.nb', `OUTPUT mine\n${LINES}`);
    sh(`git init -q; git config filter.strip.clean 'grep -v ^OUTPUT'`);
    p.commitAll();
  };

  test('survive a merge, on both sides', async () => {
    notebook();
    const { files, inWorktree } = await open();
    const { change } = await inWorktree(String.raw`printf '8\nOUTPUT theirs\n' >> n.nb`);
    p.write('n.nb', `OUTPUT mine, later\n${LINES}`);
    expect(await files.apply(change)).toEqual([]);
    expect(p.read('n.nb')).toBe(`OUTPUT mine, later\n${LINES}8\nOUTPUT theirs\n`);
  });

  test('survive a change between commits, or else stop it', async () => {
    notebook();
    const { files, inWorktree } = await open();
    const committed = async (script) => {
      const { dir } = await inWorktree(
        `git commit -qam x --allow-empty; ${script}; git commit -qam y`,
      );
      p.git('fetch', '-q', dir, 'HEAD');
      const [from, to] = sh('git rev-parse HEAD^ HEAD', dir).split('\n');
      return files.apply({ from, to });
    };
    expect(await committed('echo 8 >> n.nb')).toEqual([]);
    expect(await committed('rm n.nb')).toEqual(['n.nb']);
    expect(p.read('n.nb')).toBe(`OUTPUT mine\n${LINES}8\n`);
  });

  test.each(['true', 'input'])('survive a restore with autocrlf=%s', async (value) => {
    await open();
    p.git('config', 'core.autocrlf', value);
    const texts = { lf: 'a\nb\n', crlf: 'a\r\nb\r\n', mixed: 'a\r\nb\n' };
    for (const [name, text] of Object.entries(texts)) p.write(name, text);
    const { files, inCheckout } = await open();
    await files.restore((await inCheckout('rm lf; echo x | tee crlf >> mixed')).from);
    expect(Object.keys(texts).map((name) => p.read(name))).toEqual(Object.values(texts));
  });

  test('are not stored for a filter that gives them back', async () => {
    await open();
    p.write('.gitattributes', '*.bin filter=lfs\n*.txt text\n');
    for (const way of ['clean', 'smudge']) p.git('config', `filter.lfs.${way}`, 'sed y/ae/ea/');
    const { files, inWorktree } = await open();
    await files.apply((await inWorktree('echo heavy > m.bin')).change);
    expect(p.read('m.bin')).toBe('heavy\n');
    expect(() => sh('git cat-file -e $(git hash-object --no-filters m.bin)')).toThrow();
  });
});

describe('a write that is cut off', () => {
  test('changes nothing if a new file cannot be made', async () => {
    const { files, inWorktree } = await open();
    const { change } = await inWorktree('echo two >> a.txt; echo z > z.bin');
    sh(`echo '*.bin filter=lfs' > .git/info/attributes; git config filter.lfs.smudge false
        git config filter.lfs.required true`);
    await expect(files.apply(change)).rejects.toThrow('z.bin');
    expect([listing(), p.read('a.txt')]).toEqual([['a.txt'], 'one\n']);
  });

  test('is undone if a rename fails', () => {
    const [staged, aside] = [`${p.root}/staged`, `${p.root}/aside`];
    for (const name of ['old', 'kept', `${staged}/kept`, `${staged}/dir/new`]) p.write(name, name);
    const plan = { deleted: ['old'], written: ['kept', 'dir/new', 'never-staged'] };
    expect(() => swapFiles({ top: p.cwd, staged, aside }, plan)).toThrow('never-staged');
    expect([listing(), p.read('kept')]).toEqual([['kept', 'old'], 'kept']);
  });

  test('is finished after a kill, but for a file that was edited since', async () => {
    for (const name of ['due', 'edited', 'doomed']) p.write(name, 'old');
    const { files } = await open();
    const dir = `.cli-router-staging-${spawnSync('true').pid}-x`;
    const plan = ['due', 'edited', 'doomed'].map((file) => {
      const { ino, size, mtimeMs } = fs.statSync(p.path(file));
      if (file !== 'doomed') p.write(`${dir}/new/${file}`, 'new');
      return { file, stamp: `${ino} ${size} ${mtimeMs}`, deleted: file === 'doomed' };
    });
    p.write(`${dir}/plan.json`, JSON.stringify(plan));
    p.write('edited', 'mine');
    await files.snapshot();
    expect([p.read('due'), p.read('edited'), p.exists('doomed'), p.exists(dir)]).toEqual([
      'new',
      'mine',
      false,
      false,
    ]);
  });

  test.each(['{', '{}', '[null]', '[{"file": 1}]'])('passes over a plan of %s', async (plan) => {
    const { files } = await open();
    const dir = `.cli-router-staging-${spawnSync('true').pid}-x`;
    p.write(`${dir}/plan.json`, plan);
    await files.snapshot();
    expect(p.exists(dir)).toBe(false);
  });
});
