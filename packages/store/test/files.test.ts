import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {
  findRunId,
  listRunIds,
  readModelCache,
  RememberedLimits,
  replaceFile,
  RunFolder,
  updateModelCache,
  writeLog,
} from '@cli-router/store/internal';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { p } from '../../../test/support/project.js';

describe('replacing a file', () => {
  test('leaves a pipe a pipe, and does not wait for its reader', () => {
    execFileSync('mkfifo', [p.path('pipe')]);
    expect(() => replaceFile(p.path('pipe'), 'text')).toThrow('Cannot write');
    expect(fs.statSync(p.path('pipe')).isFIFO()).toBe(true);
  });

  test('keeps its mode and the link to it, and leaves nothing beside it', () => {
    p.write('real/plan.md', 'old');
    p.write('answer', 'new');
    fs.chmodSync(p.path('real/plan.md'), 0o660);
    fs.symlinkSync('real/plan.md', p.path('PLAN.md'));
    replaceFile(p.path('PLAN.md'), { copyOf: p.path('answer') });
    expect(p.read('real/plan.md')).toBe('new');
    expect(fs.statSync(p.path('real/plan.md')).mode & 0o777).toBe(0o660);
    expect(fs.readdirSync(p.path('real'))).toEqual(['plan.md']);
  });

  test('writes through a link to a folder that is not there yet', () => {
    fs.symlinkSync('docs/plan.md', p.path('PLAN.md'));
    replaceFile(p.path('PLAN.md'), 'new');
    expect(p.read('docs/plan.md')).toBe('new');
  });

  test('keeps the old text when it fails', () => {
    p.write('PLAN.md', 'old');
    expect(() => replaceFile(p.path('PLAN.md'), { copyOf: p.path('gone') })).toThrow(
      'Cannot write',
    );
    expect([fs.readdirSync(p.cwd), p.read('PLAN.md')]).toEqual([['PLAN.md'], 'old']);
  });
});

describe('run folders', () => {
  test('of one second are numbered, private, and listed newest first', () => {
    const now = new Date(2026, 0, 2, 3, 4, 5);
    const ids = Array.from({ length: 12 }, () => RunFolder.create(p.cwd, now).id);
    expect(ids.slice(0, 2)).toEqual(['2026-01-02T03-04-05', '2026-01-02T03-04-05-1']);
    expect(fs.statSync(p.path(ids[0])).mode & 0o777).toBe(0o700);
    expect(listRunIds(p.cwd)).toEqual(ids.toReversed());
    expect([findRunId(p.cwd, ids[1]), findRunId(p.cwd, 'latest')]).toEqual([ids[1], ids[11]]);
    expect(() => findRunId(p.cwd, '2026')).toThrow('ambiguous');
    expect(() => findRunId(p.cwd, '..')).toThrow('No run matches');
  });

  test('of one second keep their order when only some can be read', () => {
    const now = new Date(2026, 0, 2, 3, 4, 5, 500);
    const ids = Array.from({ length: 3 }, () => RunFolder.create(p.cwd, now).id);
    p.write(`${ids[1]}/run.yaml`, `status: failed\nstarted_at: '${now.toISOString()}'\n`);
    expect(listRunIds(p.cwd)).toEqual(ids.toReversed());
  });

  test('give any name a file of its own inside the folder', () => {
    const folder = RunFolder.create(p.cwd, new Date());
    const part = fc.oneof(
      fc.constantFrom('..', '../x', '/etc', 'S', 's', 's.2', 'run', '\0', '語'.repeat(200)),
      fc.string({ minLength: 1 }),
    );
    fc.assert(
      fc.property(fc.array(part, { minLength: 1, maxLength: 2 }), (parts) => {
        const name = folder.name(parts, '.stdout');
        folder.write(name, '');
        expect(path.dirname(folder.path(name))).toBe(folder.dir);
      }),
      { seed: 1 },
    );
  });
});

describe('the log', () => {
  const settings = (rest) => ({
    dir: p.path('logs'),
    level: 'INFO',
    maxBytes: 1e6,
    backupCount: 2,
    ...rest,
  });

  test('has one plain line for each event at or above its level', () => {
    writeLog(settings(), 'DEBUG', 'hidden', {});
    writeLog(settings(), 'INFO', 'shown', {
      prompt: 'a\n\x1b[2Jb',
      kind: null,
      fallback: true,
      duration_seconds: 0.5,
    });
    expect(p.read('logs/cli-router.log')).toMatch(
      /^\S+ INFO cli_router shown prompt="a b" kind=none fallback=True duration_seconds=0.500000\n$/,
    );
  });

  test('drops a line that cannot be written, and writes the next', () => {
    const kept = settings();
    p.write('logs', 'a file in the way');
    writeLog(kept, 'INFO', 'lost', {});
    fs.rmSync(p.path('logs'));
    writeLog(kept, 'ERROR', 'kept', {});
    expect(p.read('logs/cli-router.log')).toMatch(/^\S+ ERROR cli_router kept\n$/);
  });

  test('has every line on disk at once, so that a kill loses none', () => {
    const kept = settings();
    for (let n = 0; n < 1000; n++) writeLog(kept, 'INFO', 'line', { n });
    expect(p.read('logs/cli-router.log').split('\n')).toHaveLength(1001);
  });

  test('rotates, and keeps only so many', () => {
    for (const n of [1, 2, 3, 4]) writeLog(settings({ maxBytes: 80 }), 'INFO', 'line', { n });
    const names = fs.readdirSync(p.path('logs'));
    expect(names.map((name) => `${name} ${p.read(`logs/${name}`).slice(-4, -1)}`)).toEqual([
      'cli-router.log n=4',
      'cli-router.log.1 n=3',
      'cli-router.log.2 n=2',
    ]);
  });
});

test('a limit holds for one program, model and environment, until it ends', () => {
  const limits = new RememberedLimits(p);
  const key = { program: 'claude', model: 'opus', environment: { KEY: 'private' } };
  limits.remember(key, 'deep', '2999-01-01T00:00:00.000+00:00');
  limits.remember({ ...key, program: 'codex' }, 'past', '2001-01-01T00:00:00.000+00:00');
  expect(limits.list().map(({ tool }) => tool)).toEqual(['deep']);
  expect(
    [key, { ...key, model: null }, { ...key, environment: {} }].map(
      (other) => limits.find(other)?.tool,
    ),
  ).toEqual(['deep', undefined, undefined]);
  p.write('.cli-router/empty', '');
  expect(p.records).not.toContain('private');
});

test('the model cache keeps other providers, and a damaged one is empty', () => {
  p.write('../home/.cli-router/model-cache.yaml', 'version: 1\nmodels: {grok: [g1]}');
  updateModelCache(p, [['codex', ['c1']]]);
  expect([...readModelCache(p)]).toEqual([
    ['grok', ['g1']],
    ['codex', ['c1']],
  ]);
  p.write('../home/.cli-router/model-cache.yaml', '[');
  expect(readModelCache(p).size).toBe(0);
});
