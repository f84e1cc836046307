import { digest } from '@cli-router/core/internal';
import { expect, test } from '@jest/globals';
import { asSeen, compareTasks, fingerprintOf } from '../../src/tasks/identity.js';
import { read } from '../support/tasks.js';

test.each([
  ['- [ ] Add a chnagelog', '- [ ] Add the changelog.', 'same'],
  ['- [ ] A\n  - [ ] b', '- [ ] A\n  - [x] b\n  - cli: codex', 'same'],
  ['# Shop\n## To do\n- [ ] A', '# Store\n## Doing\n- [ ] A', 'same'],
  ['- [ ] Add users\n  - in a table', '- [ ] Support accounts\n  - in a table', 'retitled'],
  ['- [ ] A\n  - [ ] b', '- [ ] A\n  - [ ] c\n    - how\n  - [ ] b', 'extended'],
  ['- [ ] Add login', '- [ ] Add login and logout', 'extended'],
  ['- [ ] C++ client\n  - with tests', '- [ ] C# client\n  - with tests', 'rewritten'],
  ['- [ ] Fix the login', '- [ ] Fix the logic', 'rewritten'],
  ['# Billing\n- [ ] Add tests', '# Search\n- [ ] Add tests', 'rewritten'],
  [
    '## Billing\n### API\n- [ ] Test\n## Later',
    '## Search\n### API\n- [ ] Test\n## Later',
    'rewritten',
  ],
  ['- Backend\n  - [ ] Add login', '- Backend\n  - [ ] Drop the old cache', 'rewritten'],
  ['- [ ] Add login\n  - Area: API', '- [ ] Drop the old cache\n  - Area: API', 'rewritten'],
  [
    '- [ ] Add login\n  - the tests must pass\n- [ ] B\n  - the tests must pass',
    '- [ ] Drop the old cache\n  - the tests must pass',
    'rewritten',
  ],
  ['# Billing [0/2] 🚧\n- [ ] A', '# Billing [1/2] (in progress)\n- [ ] A', 'same'],
  ['- [ ] Check args[0]', '- [ ] Check args[1]', 'rewritten'],
  ['- [ ] Check\n  - args[0]', '- [ ] Check\n  - args[1]', 'rewritten'],
  ['* TODO A\n** TODO b', '* TODO A\n** DONE b', 'same'],
  ['- [ ] A\n  - in SQLite', '- [ ] A\n  - in Postgres', 'rewritten'],
  [`- [ ] ${'word '.repeat(50)}on`, `- [ ] ${'word '.repeat(50)}off`, 'rewritten'],
])('%j, edited to %j, is %s', async (before, after, change) => {
  const [[old], [now]] = [await read(before), await read(after)];
  expect(compareTasks(asSeen(old, String), now)).toBe(change);
});

test.each([
  [['Add an invoices table', 'Add tests'], 'same'],
  [['Add an invoices table'], 'rewritten'],
  [['Add tests', 'Add docs'], 'rewritten'],
])('under a new heading, the first of %j is %s', async (titles, change) => {
  const under = (heading) => `## ${heading}\n${titles.map((title) => `- [ ] ${title}\n`).join('')}`;
  const known = (await read(under('Billing'))).map((task) => ({ ...task, hasWork: true }));
  const [task] = await read(under('Payments'), { known });
  expect(compareTasks(known[0], task)).toBe(change);
});

test('a task that an earlier release recorded keeps its id, though it would now get another', async () => {
  const known = [
    {
      id: 'show-it-depends-t2-t1',
      title: 'Show it (depends: #T2) #T1',
      status: 'open',
      fingerprint: 'd52a427c7c44',
      hasWork: true,
    },
  ];
  const [task] = await read('# Plan\n- [ ] Show it (depends: #T2) #T1\n- [ ] Index it #T2', {
    known,
  });
  expect([task.id, compareTasks(known[0], task)]).toEqual(['show-it-depends-t2-t1', 'same']);
});

test('a task does not take the id of a deleted one that differs only in an index', async () => {
  const known = await read('- [ ] Check args[0]\n- [ ] Check args[1]');
  expect(await read('- [ ] Check args[1]', { known })).toMatchObject([{ id: 'check-args-1' }]);
});

test("a new task does not take a retired task's name, though it has that task's number", async () => {
  const [old] = await read('- [ ] T001 Add users');
  const known = [{ ...old, id: 'T001 (1)', hasWork: true, isRetired: true }];
  expect(await read('- [ ] T001 Drop the cache', { known })).toMatchObject([{ id: 'T001' }]);
});

test('ticking a Taskmaster subtask by hand leaves its task the same', async () => {
  const taskWith = async (status) => {
    const subtasks = [{ id: 1, title: 'Table', details: 'With an index', status }];
    return (await read(JSON.stringify({ tasks: [{ id: 1, title: 'Users', subtasks }] })))[0];
  };
  const seen = asSeen(await taskWith('pending'), String);
  expect(compareTasks(seen, await taskWith('done'))).toBe('same');
  expect(compareTasks(seen, await taskWith('cancelled'))).toBe('rewritten');
});

test('a long text has the fingerprint that journals hold', () => {
  const detail = 'é 😀 [x] word\n'.repeat(20_000);
  expect(fingerprintOf({ title: 'A', detail, sections: [] })).toBe(
    digest(`A\0${'é😀word'.repeat(20_000)}`, 12),
  );
});
