import fs from 'node:fs';
import { listRuns, readRun } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { coder, codes, EDIT } from '../coder.js';
import { claudeResult, p, resume, run } from '../run.js';

describe('the outcome', () => {
  test.each([
    ['verified', EDIT, { checks: ['grep -q NEW app.txt'] }, 'read_diff'],
    ['unverified', EDIT, {}, 'add_check'],
    ['unverified', EDIT, { checks: [{ type: 'path_exists', path: 'app.txt' }] }, 'add_check'],
    ['no_change', { out: 'Done.' }, { checks: ['true'] }, 'follow_up'],
    ['no_change', { out: 'Done.', write: { 'PLAN.md': 'x' } }, { checks: ['true'] }, 'follow_up'],
    ['no_change', { out: 'Done.' }, { checks: ['echo $$ > coverage.txt'] }, 'follow_up'],
    ['answered', { out: 'Done.' }, { access: 'read-only' }, null],
    ['failed', EDIT, { checks: ['false'] }, 'resume'],
  ])('is %s after %j in %j', async (outcome, act, stage, next_step) => {
    coder({ acts: [act], stage });
    expect(await run()).toMatchObject({ outcome, next_step, answer: 'Done.' });
    const { config } = await p.host();
    expect(listRuns(config, p)[0].outcome).toBe(outcome);
  });

  test.each([true, false])('is unverified after a later edit (tracked: %s)', async (tracked) => {
    coder({
      stage: { checks: ['true'] },
      defaults: { track_changes: tracked },
      later: { b: [{ write: { 'app.txt': 'broken' } }, {}] },
    });
    expect((await run()).outcome).toBe('unverified');
  });

  test('stays verified when a later stage only writes its answer', async () => {
    coder({
      stage: { checks: ['true'] },
      later: { b: [{ out: 'Fine.' }, { output_file: 'REVIEW.md' }] },
    });
    expect(await run()).toMatchObject({ outcome: 'verified', changes: { files: ['app.txt'] } });
  });

  test.each([
    ['other.txt', 'verified', []],
    ['app.txt', 'unverified', ['check_broken']],
  ])("runs an earlier stage's check again after an edit to %s", async (file, outcome, expected) => {
    coder({
      stage: { checks: ['grep -q NEW app.txt'] },
      later: { b: [{ write: { [file]: 'x' } }, { checks: ['true'] }] },
    });
    const receipt = await run();
    expect([receipt.outcome, codes(receipt)]).toEqual([outcome, expected]);
  });

  test('is unverified if the user edits between a check and a resume', async () => {
    coder({
      stage: { checks: ['true'] },
      later: { b: [{}, { access: 'read-only', approve: true }] },
    });
    expect(await run()).toMatchObject({ outcome: null, next_step: 'approve' });
    p.write('app.txt', 'NEW\nmine\n');
    expect((await resume({ approve: true })).outcome).toBe('unverified');
  });

  test('is unverified if a resume is given a check that then never runs', async () => {
    coder({ later: { b: [[{ exit: 7 }, {}], { access: 'read-only' }] } });
    await run({ checks: ['true'] });
    expect((await resume({ checks: ['false'] })).outcome).toBe('unverified');
  });

  test('is unverified if work is merged under a check that is running', async () => {
    const checks = [
      'grep -q old app.txt && touch ../seen && until grep -q NEW app.txt; do sleep 0.05; done',
    ];
    coder({
      acts: [
        { sh: `until test -e '${p.path('../seen')}'; do sleep 0.05; done; echo NEW > app.txt` },
      ],
      defaults: { baseline_checks: false },
      later: { b: [{}, { access: 'read-only', depends_on: [], checks }] },
    });
    expect(await run({ jobs: 2 })).toMatchObject({ outcome: 'unverified', warnings: [] });
  });

  test('is known when git has pruned the tree that a finished run had checked', async () => {
    coder({
      stage: { checks: ['true'] },
      later: { b: [{ write: { more: '' } }, {}] },
    });
    await run();
    p.git('gc', '--quiet', '--prune=now');
    expect((await resume({ from: 'b' })).outcome).toBe('unverified');
  });

  test('of a killed run is failed', async () => {
    coder();
    const { run_dir, run_id } = await run();
    const lines = fs.readFileSync(`${run_dir}/journal.jsonl`, 'utf8').trimEnd().split('\n');
    fs.writeFileSync(`${run_dir}/journal.jsonl`, `${lines.slice(0, -1).join('\n')}\n`);
    fs.rmSync(`${run_dir}/run.yaml`);
    expect(readRun((await p.host()).config, p, run_id).outcome).toBe('failed');
  });
});

describe('cautions', () => {
  const scripts = (test, more) =>
    JSON.stringify({ scripts: { test, pretest: 'npm run unit', unit: 'node unit.js' }, ...more });
  test.each([
    [{ 'a.test.js': 'changed' }, ['unread_files', 'tests_changed']],
    [{ 'b.test.js': 'new' }, ['unread_files']],
    [{ 'ci.sh': 'true # changed' }, ['checks_changed']],
    [{ 'run.js': 'changed' }, ['unread_files', 'checks_changed']],
    [{ 'unit.js': 'changed' }, ['unread_files', 'checks_changed']],
    [{ 'pom.xml': '<skipTests>true</skipTests>' }, ['checks_changed']],
    [{ 'jest.config.js': 'new' }, ['unread_files', 'checks_changed']],
    [{ 'package.json': scripts('true') }, ['checks_changed']],
    [{ 'package.json': scripts('node run.js', { version: '2.0.0' }) }, []],
  ])('after writing %j are %j', async (write, expected) => {
    coder({
      acts: [{ write }],
      stage: { checks: ['sh ci.sh || npm test'] },
      files: {
        'a.test.js': '',
        'ci.sh': 'true',
        'run.js': '',
        'unit.js': '',
        'package.json': scripts('node run.js'),
      },
    });
    expect(codes(await run())).toEqual(expected);
  });

  test('name a provider that reviewed itself, and a cost that is only a floor', async () => {
    p.agent('claude', { out: claudeResult({ result: 'VERDICT: PASS', total_cost_usd: 1 }) });
    const stages = [
      { id: 'code', cli: 'claude' },
      { id: 'review', cli: 'claude', role: 'reviewer' },
    ];
    p.configure(p.agents('a'), stages);
    expect((await run()).cautions.map(({ code }) => code)).toEqual(['self_review']);
    p.configure(p.agents('a'), [stages[0], { ...stages[1], cli: 'a' }]);
    expect((await run()).cautions.map(({ code }) => code)).toEqual(['cost_unknown']);
  });
});
