import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readReport } from '@cli-router/report';
import { expect, test } from '@jest/globals';
import { FOREVER, LIMIT, p, until } from '../../../test/support/project.js';

const model = async (...args) => (await p.json(['report', ...args])).report;
const text = async (...args) => (await p.run(['report', ...args])).stdout;

async function trackedRun(options) {
  p.oneStage({ ...options, defaults: { track_changes: true, ...options?.defaults } });
  p.commitAll();
  return p.json(['run', 'Do the work']);
}

test('tells of a fallback, a fix round, the checks and the files', async () => {
  const tools = {
    a: p.agent('a', LIMIT),
    b: p.agent('b', { write: { f: 'wrong\n' } }, { write: { f: 'right\n' }, out: 'Mended it.' }),
    c: p.agent('c'),
  };
  const coder = {
    id: 'coder',
    tool: 'a',
    fallback_tools: ['b'],
    checks: ['grep right f'],
    on_reject: { max_rounds: 2 },
  };
  p.configure(tools, [coder, { id: 'review', tool: 'c', access: 'read-only' }], {
    defaults: { track_changes: true },
  });
  p.commitAll();
  await p.run(['run', 'Do the work']);
  const { tasks, providers } = await model();
  expect(tasks).toMatchObject([
    {
      title: 'Do the work',
      state: 'succeeded',
      summary: 'Mended it.',
      rounds: 2,
      checks: [{ passed: true }],
      files: [{ path: 'f', change: 'added', insertions: 1, deletions: 0 }],
    },
  ]);
  expect(providers.map(({ provider, failures }) => [provider, Object.keys(failures)])).toEqual([
    ['a', ['usage_limit']],
    ['b', ['check_failed']],
    ['c', []],
  ]);
  expect(await text()).toContain('coder: a (usage limit) → b (check failed)');
});

test.each([
  [{ out: 'Nothing to do.' }, 'no_change', 'continue'],
  [{ out: 'QUESTION: Which database?' }, 'needs_answer', 'resume'],
])('a run that did no work says so: %j', async (act, state, command) => {
  await trackedRun({ acts: [act], defaults: { briefing: true } });
  const { tasks, needs } = await model();
  expect([tasks[0].state, needs[0].command[1]]).toEqual([state, command]);
});

test('a race has the summary, checks and files of its winner', async () => {
  const tools = { slow: p.agent('slow', FOREVER), fast: p.agent('fast', { write: { f: 'x' } }) };
  p.configure(tools, [{ id: 's', race: ['slow', 'fast'], checks: ['test -e f'] }], {
    defaults: { track_changes: true },
  });
  p.commitAll();
  await p.run(['run', 'Race']);
  const { tasks, providers } = await model();
  expect(tasks).toMatchObject([{ checks: [{ passed: true }], files: [{ path: 'f' }] }]);
  expect(providers.map(({ failures }) => failures)).toEqual([{}, {}]);
  expect(await text()).toContain('fast (won the race)');
});

test('reads the names of renamed, deleted, binary and oddly named files', async () => {
  p.write('old name', 'one\ntwo\nthree\n');
  p.write('gone', '-- not a header\n');
  const write = { 'a b/é "q"\t.txt': 'diff --git a/x b/x\n', 'x b/y': '', bin: '\0' };
  await trackedRun({ acts: [{ write, sh: 'mv "old name" "new name"; rm gone' }] });
  const { files } = (await model()).tasks[0];
  expect(files.map((file) => [file.path, file.change, file.insertions, file.deletions])).toEqual([
    ['a b/é "q"\t.txt', 'added', 1, 0],
    ['bin', 'added', null, null],
    ['gone', 'deleted', 0, 1],
    ['new name', 'renamed', 0, 0],
    ['x b/y', 'added', 0, 0],
  ]);
});

test('finds the cause of a failure in the middle of a long log', async () => {
  const check = 'yes fine | head -900; echo "FAIL: 2 is not 3"; yes fine | head -900; exit 1';
  const { run_id } = await trackedRun({ stage: { checks: [check] } });
  const [need] = (await model()).needs;
  expect(need.cause).toMatch(/^FAIL: 2 is not 3(\nfine){11}$/);
  expect(need.command).toEqual(['cli-router', 'resume', run_id]);
});

test('keeps a redacted secret out of every format', async () => {
  p.env.KEY = 'very-secret-value';
  await trackedRun({
    acts: [{ write: { f: p.env.KEY }, out: p.env.KEY }],
    tool: { redact_environment_values: ['KEY'] },
    stage: { checks: ['cat f; exit 1'] },
  });
  for (const format of ['text', 'md', 'html']) {
    const view = await text('--format', format);
    expect([view.includes('REDACTED'), view.includes(p.env.KEY)]).toEqual([true, false]);
  }
});

test('is right about a live run, and about it once it is killed', async () => {
  p.oneStage({ acts: [FOREVER] });
  const { child, ended } = p.start(['run', 'Wait']);
  await until(() => p.calls().length > 0);
  expect(await model()).toMatchObject({
    live: true,
    tasks: [{ state: 'running', attempts: [{ running: true }] }],
  });
  child.kill('SIGKILL');
  await ended;
  expect(await model()).toMatchObject({
    live: false,
    needs: [{ kind: 'interrupted' }],
    tasks: [{ attempts: [{ running: false, failure_kind: 'interrupted' }] }],
  });
});

test('says so when the records of a run are damaged, and never that it succeeded', async () => {
  const { run_dir } = await trackedRun();
  p.write(`${run_dir}/journal.jsonl`, 'damaged\n');
  expect((await model()).tasks[0].state).toBe('no_change');
  p.write(`${run_dir}/run.yaml`, '{[');
  expect(await text()).toContain('The run left no readable record.');
});

test('writes a file in the format that its name says', async () => {
  await trackedRun();
  expect(await text('--output', 'out/r.html')).toBe('Wrote out/r.html\n');
  await text('--output', 'r.md');
  expect([p.read('out/r.html').slice(0, 9), p.read('r.md').slice(0, 9)]).toEqual([
    '<!doctype',
    '**The run',
  ]);
});

test('--open hands a private page to the browser, or says that there is none', async () => {
  p.env.TMPDIR = p.root;
  await trackedRun();
  expect((await p.json(['report', '--open'])).warnings).toEqual([
    expect.stringContaining('No browser'),
  ]);
  for (const name of ['xdg-open', 'open'])
    p.install(name, `#!/bin/sh\necho "$1" > ${p.root}/x; mv ${p.root}/x ${p.root}/opened\n`);
  const { report_file } = await p.json(['report', '--open']);
  await until(() => p.exists('../opened'));
  expect(fileURLToPath(p.read('../opened').trim())).toBe(report_file);
  expect(fs.statSync(p.path(report_file, '..')).mode & 0o077).toBe(0);
});

test.each([
  [[], 'No run or backlog'],
  [['nothing'], "matches 'nothing'"],
  [['--format', 'pdf'], 'one of text, md, html'],
  [['--open', '--format', 'md'], 'cannot go with'],
])('refuses %j', async (args, words) => {
  expect(await p.json(['report', ...args])).toMatchObject({
    exit_code: 2,
    error: expect.stringContaining(words),
  });
});

test('the library reads a run that the Python release saved', async () => {
  const stages = [
    {
      stage_id: 'coder',
      tool: 'codex',
      exit_code: 1,
      failure_kind: 'command_failed',
      artifacts: { stderr: 'coder.stderr' },
    },
  ];
  p.write('.cli-router/runs/2026-07-08T11-30-00/run.yaml', {
    user_prompt: 'Old work',
    exit_code: 1,
    stages,
  });
  p.write('.cli-router/runs/2026-07-08T11-30-00/coder.stderr', 'it broke\n');
  const { config, ...place } = await p.host();
  expect(await readReport(config, place)).toMatchObject({
    needs: [{ command: null }],
    tasks: [{ title: 'Old work', state: 'failed', cause: 'it broke' }],
    providers: [{ provider: 'codex', failures: { command_failed: 1 } }],
  });
});
