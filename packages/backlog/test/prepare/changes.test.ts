import { continueTask, discardTask, mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import {
  about,
  changed,
  night,
  prompts,
  run,
  start,
  states,
  todo,
  waitFor,
} from '../support/night.js';

const merge = async () => mergeWork(await p.host());

test('a new list that uses the ids of an old one is run', async () => {
  night([
    ['T001 Add users', 'touch users'],
    ['T002 Break it', 'touch bad'],
  ]);
  await run();
  await merge();
  p.write('TODO.md', todo(['T001 Add orders', 'touch orders'], ['T002 Add bills', 'touch bills']));
  const second = await run();
  expect([states(second), changed(second.branch)]).toEqual([
    { T001: 'landed', T002: 'landed' },
    ['bills', 'orders'],
  ]);
});

/** Edits the task file while the agent of its first task is at work, and lets the night finish. */
async function editedAtNight(edit) {
  const handle = await start();
  let isEdited = false;
  for await (const { type } of handle.events) {
    if (type === 'run_started' && !isEdited) p.write('TODO.md', edit(p.read('TODO.md')));
    if (type === 'tasks_read' && isEdited) p.write('../go', '');
    isEdited ||= type === 'run_started';
  }
  return handle.result;
}

test('a task that is retitled while it runs lands once, and is ticked', async () => {
  night([['Add a chnagelog', `${waitFor('go')}; echo entry | tee -a log`]]);
  const receipt = await editedAtNight((text) => text.replace('chnagelog', 'changelog'));
  expect(states(receipt)).toEqual({ 'add-a-chnagelog': 'landed' });
  await merge();
  expect([p.read('log'), p.read('TODO.md')]).toEqual([
    'entry\n',
    expect.stringContaining('[x] Add a changelog'),
  ]);
});

test('a tick that appears while its agent works closes nothing, then or later', async () => {
  night([
    ['Table', `${waitFor('go')}; touch bad`],
    ['Page', 'touch page', 'depends_on: table'],
  ]);
  const expected = { table: 'failed', page: 'blocked' };
  expect(states(await editedAtNight((text) => text.replace('[ ]', '[x]')))).toEqual(expected);
  expect(states(await run())).toEqual(expected);
});

test('merge leaves out and names what was struck out, deleted or rewritten', async () => {
  night([
    ['Struck', 'touch a'],
    ['Deleted', 'touch b'],
    ['C++ client', 'touch c'],
    ['Kept', 'touch d'],
  ]);
  await run();
  p.write(
    'TODO.md',
    todo(['~~Struck~~', 'touch a'], ['C# client', 'touch c'], ['Kept', 'touch d']),
  );
  const { merged, warnings } = await merge();
  expect(merged).toEqual(['kept']);
  expect(warnings.join('\n')).toMatch(
    /'struck' is left out.*struck out.*\n.*'deleted'.*\n.*'c-client'/,
  );
  expect(p.read('TODO.md')).toContain('[ ] C# client');
});

test('a task under a renamed heading is paid for once, and is ticked', async () => {
  night([]);
  const under = (heading) =>
    `## ${heading}\n<<touch made>>\n\n- [ ] Add a table\n- [ ] Add tests\n`;
  p.write('TODO.md', under('Billing'));
  await run({ limit: 1 });
  p.write('TODO.md', under('Payments'));
  await run({ only: ['add-a-table'] });
  p.write('TODO.md', under('Payments').replace('- [ ] Add tests\n', ''));
  expect([(await merge()).merged, prompts().length]).toEqual([['add-a-table'], 1]);
  expect(p.read('TODO.md')).toContain('[x] Add a table');
});

test('a task that is opened again runs again', async () => {
  night([['One', 'echo x | tee -a one']]);
  await run();
  await merge();
  p.write('TODO.md', p.read('TODO.md').replace('[x]', '[ ]'));
  expect([states(await run()), prompts().length]).toEqual([{ one: 'landed' }, 2]);
});

test('a renumbered task is neither paid for twice nor taken for the new one', async () => {
  night([['T001 Add users', 'touch users']]);
  await run();
  p.write('TODO.md', todo(['T001 Add orders', 'touch orders'], ['T002 Add users', 'touch users']));
  expect([changed((await run()).branch), prompts().length]).toEqual([['orders', 'users'], 2]);
  await merge();
  expect(p.read('TODO.md').match(/\[.\]/g)).toEqual(['[X]', '[X]']);
});

/** Lands T001, rewrites it and lands it again, so that the first work is named 'T001 (1)'. */
async function landedTwice() {
  night([['T001 Add users', 'touch users']]);
  await run();
  p.write('TODO.md', todo(['T001 Drop the cache', 'touch cache']));
  return run();
}

test('discarding a retired task leaves the task that now has its id', async () => {
  const { branch } = await landedTwice();
  await discardTask(await about('T001 (1)'));
  expect([changed(branch), (await merge()).merged]).toEqual([['cache'], ['T001']]);
  expect(p.read('TODO.md')).toContain('[X] T001');
});

test('a retired task is not sent back, and merging it ticks nothing', async () => {
  await landedTwice();
  await expect(continueTask(await about('T001 (1)', { text: 'More' }))).rejects.toThrow('replaced');
  await mergeWork({ ...(await p.host()), only: ['T001 (1)'] });
  expect(p.git('ls-files', 'users', 'cache').trim()).toBe('users');
  expect(p.read('TODO.md')).toContain('[ ] T001');
});

test('an item that joins a group is not ticked with it, and runs next', async () => {
  night([['A', 'touch a']]);
  await run({ group: true });
  p.write('TODO.md', p.read('TODO.md') + todo(['B', 'touch b']));
  await merge();
  expect(p.read('TODO.md').match(/\[.\]/g)).toEqual(['[x]', '[ ]']);
  expect(changed((await run({ group: true })).branch)).toEqual(['b']);
});

test('a backlog remembers how its file is read', async () => {
  night([]);
  p.write(
    'TODO.md',
    '## Phase 1: A\n<<touch a>>\n## Phase 2: B\n<<touch b>>\n## Testing by hand\n- [ ] Look\n',
  );
  await expect(run()).rejects.toThrow('--tasks headings: 2 tasks');
  await run({ readAs: 'headings', limit: 1 });
  await expect(run({ readAs: 'boxes' })).rejects.toThrow('read this file in another way');
  expect(states(await run())).toEqual({ 1: 'landed', 2: 'landed' });
});

test("a step of spec-kit's that fails halts the list, and a parallel one does not", async () => {
  night([
    ['T001 [P] A', 'touch bad'],
    ['T002 B', 'touch b'],
    ['T003 C', 'touch bad'],
    ['T004 [P] D', 'touch d'],
  ]);
  expect(Object.values(states(await run({ jobs: 4 })))).toEqual([
    'failed',
    'landed',
    'failed',
    'blocked',
  ]);
});
