import { undoRun } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { coder as stages, EDIT } from '../coder.js';
import { p, resume, run } from '../run.js';

const undo = async (id) => undoRun({ ...(await p.host()), id });

function coder(acts, defaults = { track_changes: true }) {
  p.oneStage({ acts, defaults });
  p.write('app', '1\n2\n3\n4\n5\n');
  p.commitAll();
}

test("keeps the user's earlier and later edits, and changes nothing while they clash", async () => {
  coder([{ sh: 'echo 6 >> app; echo new > made' }]);
  p.write('mine', 'before');
  await run();
  p.git('gc', '--quiet', '--prune=now');
  p.write('made', 'edited');
  expect(await p.json(['undo'])).toMatchObject({ exit_code: 5, clashes: ['made'], files: [] });
  p.write('made', 'new\n');
  p.write('app', '0\n1\n2\n3\n4\n5\n6\n');
  expect((await undo()).files).toEqual(['app', 'made']);
  expect([p.read('app'), p.read('mine'), p.exists('made')]).toEqual([
    '0\n1\n2\n3\n4\n5\n',
    'before',
    false,
  ]);
  p.write('made', 'new\n');
  expect([(await undo()).files, p.exists('made')]).toEqual([[], true]);
});

test('lists the files and needs --yes, and --redo brings back every byte', async () => {
  p.write('.gitattributes', 'made text\n');
  coder([{ write: { made: 'one\r\n' } }]);
  await run();
  expect([await p.json(['undo']), p.exists('made')]).toMatchObject([
    { exit_code: 2, files: ['made'] },
    true,
  ]);
  expect([(await p.json(['undo', '--yes'])).files, p.exists('made')]).toEqual([['made'], false]);
  p.git('gc', '--quiet', '--prune=now');
  expect([(await p.json(['undo', '--redo'])).files, p.read('made')]).toEqual([['made'], 'one\r\n']);
  expect([(await p.json(['undo', '--redo'])).files, (await undo()).files]).toEqual([[], ['made']]);
});

test('spares a file that only looks new, and puts an ignored plan back', async () => {
  p.write('.gitignore', '.env\nPLAN.md\n');
  coder([{ write: { '.gitignore': 'PLAN.md\n', 'PLAN.md': 'new plan' } }]);
  p.write('.env', 'secret');
  p.write('PLAN.md', 'old plan');
  await run();
  expect((await undo()).files).toContain('PLAN.md');
  expect([p.read('.env'), p.read('PLAN.md'), p.git('status', '--porcelain')]).toEqual([
    'secret',
    'old plan',
    '',
  ]);
});

test('ends a run that failed, whose finished stages would otherwise count as done', async () => {
  coder([{ write: { half: '' }, exit: 7 }]);
  await run();
  await undo();
  await expect(resume()).rejects.toThrow('it was undone');
});

test.each([
  ['is on the branch', { worktree: true }, undefined],
  ['were not tracked', {}, { track_changes: false }],
])("is refused if the run's changes %s", async (why, options, defaults) => {
  coder([{ write: { made: '' } }], defaults);
  await run(options);
  await expect(undo()).rejects.toThrow(why);
});

describe("keeps the user's edit from the middle of a run", () => {
  const edit = () => {
    p.write('notes', 'mine');
    p.write('PLAN.md', 'my plan');
    return 'yes';
  };
  const planThenCode = () =>
    stages({
      acts: [{ out: 'The plan' }],
      stage: { access: 'read-only', output_file: 'PLAN.md' },
      later: { b: [EDIT, { approve: true }] },
    });
  const outside = () => `echo mine > '${p.path('notes')}'`;

  test.each(
    Object.entries({
      'while it is paused, with an edit of its plan': async () => {
        planThenCode();
        await run();
        edit();
        return resume({ approve: true });
      },
      'while it asks for approval': () => {
        planThenCode();
        return run({ onApproval: async () => edit() === 'yes' });
      },
      'while it asks a question': () => {
        stages({ acts: [{ out: 'QUESTION: May I?' }, EDIT] });
        return run({ onQuestion: async () => edit() });
      },
      'while its agents are in worktrees': () => {
        stages({ later: { b: [{ sh: outside() }, { depends_on: [] }] } });
        return run({ jobs: 2 });
      },
      'while a CLI that cannot edit reads': () => {
        p.agent('codex', { sh: outside(), out: 'Fine.' });
        stages({
          defaults: { read_only_changes: 'warn' },
          later: { b: [{}, { tool: undefined, cli: 'codex', access: 'read-only' }] },
        });
        return run();
      },
    }),
  )('%s', async (_, act) => {
    expect((await act()).error).toBeNull();
    await undo();
    expect([p.read('app.txt'), p.exists('notes')]).toEqual(['old\n', true]);
  });
});
