import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { fanOut, first, runInTurn, second } from './fan-out.js';
import { attempts, LIMIT, p, resume, run } from './run.js';

describe('tracked changes', () => {
  function halfDone(on_fallback, write, sh) {
    const tools = { a: p.agent('a', { ...LIMIT, write, sh }), ...p.agents('b') };
    p.configure(tools, [{ id: 's', tool: 'a', fallback_tools: ['b'] }], {
      defaults: { track_changes: true, on_fallback },
    });
    p.write('.gitignore', '.env\n');
    p.write('base.txt', 'committed\n');
    p.commitAll();
    p.write('base.txt', 'mine\n');
    p.write('.env', 'private');
  }

  test('are kept, summed up, and named to the fallback', async () => {
    halfDone('keep', { 'base.txt': 'half\n', 'new.txt': 'a\nb\n' });
    const { stages } = await run();
    expect(stages[0].changes).toEqual({
      files: ['base.txt', 'new.txt'],
      insertions: 3,
      deletions: 1,
    });
    expect([p.read('base.txt'), p.prompts('b')[0]]).toEqual([
      'half\n',
      expect.stringContaining('base.txt, new.txt'),
    ]);
  });

  test("are undone before the fallback, without touching the user's ignored files", async () => {
    halfDone('restore', { 'base.txt': 'half\n', 'new/file.txt': 'new', '.gitignore': '' });
    expect(attempts(await run())).toEqual(['s:a:usage_limit', 's:b:ok']);
    expect([p.read('base.txt'), p.exists('new'), p.read('.env'), p.prompts('b')]).toEqual([
      'mine\n',
      false,
      'private',
      ['task'],
    ]);
    expect(p.artifact('s.diff')).toContain('-mine\n+half');
  });

  test('fail a read-only stage, whose answer then replaces nothing', async () => {
    p.oneStage({
      acts: [{ write: { 'sneaky.txt': '' }, out: 'plan' }],
      stage: { output_file: 'PLAN.md' },
      defaults: { track_changes: true },
    });
    p.commitAll();
    expect(await run()).toMatchObject({
      exit_code: 4,
      error: expect.stringContaining('sneaky.txt'),
    });
    expect(p.exists('PLAN.md')).toBe(false);
  });

  test('of the whole run leave out what the user did before resuming it', async () => {
    p.oneStage({
      acts: [{ write: { 'one.txt': '1' }, exit: 7 }, { write: { 'two.txt': '2' } }],
      defaults: { track_changes: true },
    });
    p.commitAll();
    await run();
    p.write('mended.txt', 'by the user');
    const { artifacts } = await resume();
    expect(p.read(artifacts.diff).match(/(?<=\+\+\+ b\/).*/g)).toEqual(['one.txt', 'two.txt']);
  });

  test('are undone through renames and rewrites, and the user is told', async () => {
    halfDone(
      'restore',
      { '.gitignore': '' },
      'mv base.txt moved.txt; cat .env > t; mv t .env; echo x >> key',
    );
    p.write('key', 'k');
    fs.chmodSync(p.path('key'), 0o600);
    const { warnings } = await run();
    expect([p.read('base.txt'), p.exists('moved.txt'), p.read('.env'), p.read('key')]).toEqual([
      'mine\n',
      false,
      'private',
      'k',
    ]);
    expect(fs.statSync(p.path('key')).mode & 0o777).toBe(0o600);
    expect(warnings).toEqual([
      expect.stringMatching(/undone, and is kept in s\.diff: .*base\.txt/),
    ]);
  });

  test("say so when an agent's commit outlives the undoing", async () => {
    halfDone('restore', { 'new.txt': '' }, 'git add new.txt; git commit -qm agent');
    expect((await run()).warnings).toContainEqual(expect.stringContaining('HEAD moved'));
  });

  test('do not blame a reader for a merge of more names than fit on a command line', async () => {
    const folder = `${'d'.repeat(250)}/`.repeat(12);
    const write = Object.fromEntries(Array.from({ length: 900 }, (_, n) => [folder + n, '']));
    fanOut(first({ write }), second({}), {
      defaults: { track_changes: true },
      stage: { access: 'read-only' },
    });
    p.commitAll();
    expect(attempts(await runInTurn())).toEqual(['left:left:ok', 'right:right:ok', 'join:join:ok']);
  });

  test("do not blame a reader for what another stage's check writes", async () => {
    fanOut(
      {},
      { sh: 'touch ../reading', until: 'project/report.txt' },
      { defaults: { baseline_checks: false }, stage: { access: 'read-only' } },
    );
    const config = JSON.parse(p.read('cli-router.yaml'));
    Object.assign(config.workflows.default.stages[0], {
      access: 'read-only',
      checks: ['until test -f ../reading; do sleep 0.05; done; touch report.txt; sleep 0.3'],
    });
    p.write('cli-router.yaml', config);

    p.commitAll();
    expect(attempts(await run()).sort()).toEqual([
      'join:join:ok',
      'left:left:ok',
      'right:right:ok',
    ]);
  });
});
