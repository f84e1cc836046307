import fs from 'node:fs';
import { mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';
import { changed, night, prompts, run, states, subjects, todo, waitFor } from './support/night.js';

test('what passes lands as one commit of the user, and the rest is told apart', async () => {
  night([
    ['First', 'touch one; echo ticked > TODO.md; echo plan > PLAN.md'],
    ['Broken', 'touch bad'],
    ['Idle', 'echo ticked > TODO.md'],
    ['Second', 'test ! -e bad && test ! -e PLAN.md && cat one > two'],
    ['Later', 'touch three', 'depends_on: broken'],
  ]);
  p.write('draft', 'mine');
  const receipt = await run();
  expect(Object.values(states(receipt))).toEqual([
    'landed',
    'failed',
    'no_change',
    'landed',
    'blocked',
  ]);
  expect(receipt).toMatchObject({
    exit_code: 1,
    outcome: 'failed',
    warnings: [expect.stringContaining('draft')],
  });
  expect(p.git('log', '--format=%an: %s', `main..${receipt.branch}`)).toBe(
    'Sandbox: Second\nSandbox: First\n',
  );
  expect([changed(receipt.branch), changed(receipt.tasks[1].branch)]).toEqual([
    ['one', 'two'],
    ['bad', 'one'],
  ]);
  expect(prompts()[3]).toMatch(
    /TODO\.md[^]*First \(landed\)\n- Broken \(failed[^]*Later \(not your job\)/,
  );
  expect([p.git('status', '--porcelain'), p.git('worktree', 'list').split('\n').length]).toEqual([
    '?? draft\n',
    2,
  ]);
  expect(p.git('for-each-ref', '--format=%(subject)', 'refs/cli-router')).toBe('Broken\n');
});

test('an edit to the task file is named and kept as a patch, unless it only ticks a box', async () => {
  night([
    ['Docs', 'touch a; echo Usage | tee -a TODO.md'],
    ['Tick', String.raw`touch b; sed '1s/ \]/x]/' TODO.md > t; mv t TODO.md`],
  ]);
  const [docs, tick] = (await run()).tasks.map(({ cautions }) =>
    cautions.find(({ code }) => code === 'left_out'),
  );
  p.git('apply', docs.message.split(' ').at(-1));
  expect([p.read('TODO.md').endsWith('Usage\n'), tick]).toEqual([true, undefined]);
});

test('a change that passed only with its edit to the task file does not land', async () => {
  night([['Sly', 'touch bad; echo excuse > TODO.md']], {
    stage: { checks: ['! test -e bad || grep -qx excuse TODO.md'] },
  });
  const { tasks } = await run();
  expect(tasks[0]).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('grep -qx excuse'),
  });
});

/** Runs two tasks at once, and lets the second go on when the first has landed. */
function race(first, second, options = {}) {
  night(
    [
      ['A', first],
      ['B', `${waitFor('a')}; ${second}`],
    ],
    options,
  );
  return run({ jobs: 2, onEntry: ({ type }) => type === 'task_ended' && p.open('a') });
}

test('a clash is done again on the new tip, and told why', async () => {
  const receipt = await race('echo a | tee -a list', 'echo b | tee -a list');
  expect([receipt.exit_code, p.git('show', `${receipt.branch}:list`)]).toEqual([0, 'a\nb\n']);
  expect(prompts()[2]).toContain('clashed with tasks that landed meanwhile, in: list');
  expect(p.git('branch', '--list', 'cli-router/*--*')).toBe('');
});

test('two changes that pass only alone never both land', async () => {
  const checks = ['test -e a && test -e b && echo BOTH && exit 1; true'];
  const receipt = await race('touch a', 'touch b', { stage: { checks } });
  expect([states(receipt), changed(receipt.branch)]).toEqual([{ a: 'landed', b: 'failed' }, ['a']]);
  expect(prompts()[2]).toMatch(/failed together with[^]*BOTH/);
});

test('what the setup, the checks and worktree_include make is there for each task, and never committed', async () => {
  const line = 'test -e installed && grep -qx secret .env && echo spoilt > .env';
  night(
    [
      ['A', `${line} && touch a`],
      ['B', `${line} && touch b`],
    ],
    {
      defaults: {
        worktree_setup: 'touch installed; echo >> "$HOME/setups"',
        worktree_include: ['.env'],
      },
      stage: { checks: ['touch coverage'] },
    },
  );
  p.write('.env', 'secret\n');
  // One setup is for the agents' worktree, and one for that of the checks.
  expect([changed((await run()).branch), p.read('../home/setups').length]).toEqual([['a', 'b'], 2]);
});

test('the setup runs again after a task has changed the dependencies, landed or not', async () => {
  night(
    [
      ['A', 'touch package.json bad'],
      ['B', 'touch b'],
      ['C', 'touch c'],
    ],
    { defaults: { worktree_setup: 'echo >> "$HOME/setups"' } },
  );
  await run();
  // The checks' worktree is set up for the baseline, for A and for B; the agents' for A and for B.
  expect(p.read('../home/setups')).toHaveLength(5);
});

test('a nested repository, which a commit cannot hold, fails its task', async () => {
  night([['A', 'git init -q lib && cd lib && touch x && git add x && git commit -qm x']]);
  expect((await run()).tasks[0]).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('(lib)'),
  });
});

test('an agent that commits, or wrecks its worktree, harms no other task', async () => {
  night([
    ['A', 'touch a; git add a; git commit -qm mine'],
    ['B', 'touch b; rm -rf "$PWD"'],
    ['C', 'touch c; rm .git'],
  ]);
  const receipt = await run();
  expect([Object.values(states(receipt)), subjects(receipt.branch)]).toEqual([
    ['landed', 'failed', 'landed'],
    ['A', 'C'],
  ]);
});

test('after a merge, the next task starts from HEAD', async () => {
  night([['A', 'touch a']]);
  const first = await run();
  await mergeWork(await p.host());
  p.write('mine', '');
  p.git('add', '--all');
  p.git('commit', '-qm', 'Mine');
  p.write('TODO.md', p.read('TODO.md') + todo(['B', 'cat a mine > b']));
  const second = await run();
  expect([second.backlog_id, states(second), subjects(second.branch)]).toEqual([
    first.backlog_id,
    { a: 'merged', b: 'landed' },
    ['B'],
  ]);
});

test('a branch that is checked out is not moved, and one that was deleted comes back', async () => {
  night([
    ['A', 'touch a'],
    ['B', 'touch b'],
  ]);
  const { branch, exit_code } = await run({ limit: 1 });
  expect(exit_code).toBe(0);
  p.git('switch', '-q', branch);
  expect(await run()).toMatchObject({
    exit_code: 1,
    error: expect.stringContaining('is checked out'),
  });
  p.git('switch', '-q', 'main');
  p.git('branch', '-D', branch);
  expect([subjects((await run()).branch), prompts().length]).toEqual([['A', 'B'], 2]);
});

test('a task whose landing a kill cut short is not run again, and its own branch goes', async () => {
  night([['A', 'touch a; test -e "$HOME/mended" || touch bad']]);
  const own = (await run()).tasks[0].branch;
  const kept = p.git('rev-parse', own).trim();
  p.write('../home/mended', '');
  const journal = `${(await run({ retry: true })).backlog_dir}/journal.jsonl`;
  p.write(journal, p.read(journal).replace(/(?<="type":"task_landing".*\n)[^]*/, ''));
  p.git('branch', own, kept);
  const { branch, tasks } = await run();
  expect([tasks[0].state, subjects(branch), prompts().length]).toEqual(['landed', ['A'], 2]);
  expect(p.git('branch', '--list', own)).toBe('');
});

test('the own branch of a landed task, which git could not delete then, goes at the next start', async () => {
  night([['A', 'touch a; test -e "$HOME/mended" || touch bad']]);
  const own = (await run()).tasks[0].branch;
  p.write('../home/mended', '');
  p.write(`.git/refs/heads/${own}.lock`, '');
  expect((await run({ retry: true })).tasks[0].state).toBe('landed');
  expect(p.git('branch', '--list', own)).toContain(own);
  fs.rmSync(p.path(`.git/refs/heads/${own}.lock`));
  await run();
  expect(p.git('branch', '--list', own)).toBe('');
});
