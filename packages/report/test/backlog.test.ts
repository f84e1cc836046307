import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { FOREVER, p, until } from '../../../test/support/project.js';

const model = async (...args) => (await p.json(['report', ...args])).report;
const states = ({ tasks }) => tasks.map(({ state }) => state).join(' ');

function night(todo, acts, defaults = {}) {
  p.write('TODO.md', todo.map((line) => `- [ ] ${line}\n`).join(''));
  p.oneStage({
    acts,
    stage: { checks: ['if test -e bad; then echo THE CAUSE; exit 1; fi'] },
    defaults,
  });
  p.commitAll();
}

test('tells of each kind of task, with commands that work, and outlives its runs', async () => {
  night(
    ['Lands', 'Fails', 'Asks', 'Held\n  - depends_on: asks'],
    [
      { write: { one: '1\n', 'TODO.md': 'ticked' } },
      { write: { bad: '' } },
      { out: 'QUESTION: Which?' },
    ],
  );
  await p.run(['backlog', 'TODO.md']);
  const report = await model();
  expect(states(report)).toBe('landed failed needs_answer blocked');
  expect(report.tasks[0].files.map(({ path }) => path)).toEqual(['one']);
  expect(report.needs).toMatchObject([
    { kind: 'question', message: 'Which?' },
    {
      kind: 'failure',
      cause: expect.stringContaining('THE CAUSE'),
      command: ['cli-router', 'continue', 'fails', 'WHAT TO DO'],
    },
    { kind: 'caution', message: expect.stringContaining('TODO.md is left out of its commit') },
  ]);
  for (const command of [report.needs[0].command, report.next_command])
    expect((await p.run(command.slice(1))).code).toBe(0);

  for (const dir of p.runs()) fs.rmSync(dir, { recursive: true });
  const pruned = await model();
  expect(pruned.tasks[0]).toMatchObject({
    state: 'merged',
    commit: report.tasks[0].commit,
    has_records: false,
  });
  expect(pruned.needs[0]).toMatchObject({ kind: 'stopped', message: '2 tasks are still to do.' });
});

test('shows a wait for a provider, a live task, and a killed router', async () => {
  night(['One'], [{ err: 'API Error: 503 Service Unavailable\n', exit: 1 }, FOREVER], {
    retry_after: '1s',
  });
  const { child, ended } = p.start(['backlog', 'TODO.md']);
  await until(() => p.calls().length === 2);
  const live = await model();
  expect([live.live, states(live), live.needs]).toEqual([true, 'running', []]);
  expect(live.providers[0].waiting_seconds).toBeGreaterThan(0.4);
  child.kill('SIGKILL');
  await ended;
  expect((await model()).needs).toMatchObject([
    { message: 'The router was killed. 1 task is still to do.' },
  ]);
});

test('a red baseline is the first thing said, with its cause', async () => {
  p.write('bad', '');
  night(['One'], []);
  await p.run(['backlog', 'TODO.md']);
  expect((await model()).needs).toMatchObject([
    { kind: 'stopped', cause: expect.stringContaining('THE CAUSE') },
  ]);
});

test("a backlog whose journal is damaged is an error, and not its last task's success", async () => {
  night(['One'], [{ write: { one: '' } }]);
  const journal = `${(await p.json(['backlog', 'TODO.md'])).backlog_dir}/journal.jsonl`;
  p.write(journal, `x${p.read(journal)}`);
  expect(await p.json(['report'])).toMatchObject({
    exit_code: 2,
    error: expect.stringContaining('line 1 is damaged'),
  });
});

test("a second night's report leaves out what was merged after the first", async () => {
  night(['One'], [{ write: { one: '' } }, { write: { two: '' } }]);
  for (const args of [['backlog', 'TODO.md'], ['merge']]) await p.run(args);
  p.write('TODO.md', `${p.read('TODO.md')}- [ ] Two\n`);
  await p.run(['backlog', 'TODO.md']);
  expect((await p.run(['report'])).stdout).toMatch(
    /^1 of 1 task landed[^]*Not listed: 1 already done/,
  );
});

test("lists the agents' notes in every view, as text", async () => {
  night(['Lands'], [{ write: { one: '1\n' }, out: 'Done.\nNOTE: use <b>make</b> one' }]);
  await p.run(['backlog', 'TODO.md']);
  const view = async (format) => (await p.run(['report', '--format', format])).stdout;
  expect(await view('text')).toMatch(/Notes for later tasks.*\s+lands: use <b>make<\/b> one/);
  expect(await view('md')).toMatch(/## Notes for later tasks\s+- `lands`: use (?!<b>).*make/);
  expect(await view('html')).toMatch(/id="notes"[^]*use &(?:lt|#60);b/);
});

test('a task shows its one change while it is reworked and after, and a follow-up only what it adds', async () => {
  night(
    ['One'],
    [
      { write: { one: 'a\nb\n', kept: 'k\n', extra: 'x\n' } },
      {
        write: { one: 'a\nc\n' },
        sh: `rm extra; until test -e ${p.root}/go; do sleep 0.05; done`,
        out: 'Kept.',
      },
      { write: { bad: '' }, out: 'Withdrawn.' },
      { write: { more: 'm\n' } },
    ],
  );
  const files = async () =>
    (await model()).tasks[0].files.map(
      (file) => `${file.path} +${file.insertions} -${file.deletions}`,
    );
  await p.run(['backlog', 'TODO.md']);
  const rework = p.start(['continue', 'one', 'Not b']);
  await until(() => p.calls().length === 2);
  expect(await files()).toEqual(['extra +1 -0', 'kept +1 -0', 'one +2 -0']);
  p.open('go');
  await rework.ended;
  expect(await files()).toEqual(['kept +1 -0', 'one +2 -0']);

  expect((await p.run(['continue', 'one', 'Break it'])).stdout).toContain('cli-router accept one');
  await p.run(['accept', 'one']);
  expect((await model()).tasks[0]).toMatchObject({
    summary: 'Kept.',
    files: [{ path: 'kept' }, { path: 'one' }],
    checks: [{ passed: true }],
  });
  await p.run(['merge']);
  await p.run(['continue', 'one', 'And more']);
  expect(await files()).toEqual(['more +1 -0']);
});
