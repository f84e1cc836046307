import { expect, test } from '@jest/globals';
import { asSeen, compareTasks } from '../../src/tasks/identity.js';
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
  ['- [ ] A\n  - in SQLite', '- [ ] A\n  - in Postgres', 'rewritten'],
  [`- [ ] ${'word '.repeat(50)}on`, `- [ ] ${'word '.repeat(50)}off`, 'rewritten'],
])('%j, edited to %j, is %s', async (before, after, change) => {
  const [[old], [now]] = [await read(before), await read(after)];
  expect(compareTasks(asSeen(old, String), now)).toBe(change);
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
