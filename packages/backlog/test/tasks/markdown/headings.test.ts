import { expect, test } from '@jest/globals';
import { brief, read, ticked } from '../../support/tasks.js';

test.each([
  ['### Task A: One\n### Task list: Not one', ['A open']],
  ['## Task 1: Set the order to SHIPPED\n## Task 2: Crash (fixed)', ['1 open', '2 done']],
  ['## 1. Overview\n## 2. Add users\n## 3. Add bills', ['2 open', '3 open']],
  ['## Phase 0 - One\n## Phase 1 - Complete', ['0 open', '1 open']],
  ['## Phase 1: A\n### 1.1 One\n### 1.2 Two\n## Phase 2: B', ['1.1 open', '1.2 open', '2 open']],
  ['### [x] 1 - One\n- [ ] part\n### [ ] 2 - Two\n- [x] part', ['1 done', '2 open']],
  [
    '# TODO\n## Notes\n## Read zipped logs\n## Done\n### Warn of jumps',
    ['read-zipped-logs open', 'warn-of-jumps done'],
  ],
  ['## Phase 1: A\n## Phase 2: B\n## Success criteria\n### Phase 1 success', ['1 open', '2 open']],
])('the tasks of %j are %j', async (text, tasks) => {
  expect(await brief(text)).toEqual(tasks);
});

test.each([
  ['Task 1: ✅ Add rooms', 'done'],
  ['✅ Task 1: Add rooms', 'done'],
  ['Task 1 (done): Add rooms', 'done'],
  ['[DONE] Task 1: Add rooms', 'done'],
  ['Task 1: Add rooms ✅ COMPLETE', 'done'],
  ['Task 1: Add rooms (Completed - Feb 2026)', 'done'],
  ['Task 1: Add rooms - blocked', 'on_hold'],
  ['Task 1: Add rooms\nStatus: ✅ Live', 'done'],
  ['Task 1: Add rooms 🚧', 'open'],
  ['Task 1: Add rooms\nStatus: In progress (blocked by legal)', 'on_hold'],
  ['Task 1: Add rooms\n**Status:** In review', 'in_review'],
  ['Task 1: Add rooms\n- Status: Gelb', 'on_hold'],
  ['Task 1: Add rooms\n- Status: 404', 'open'],
])('the heading %j is %s', async (heading, status) => {
  expect(await read(`### ${heading}`)).toMatchObject([{ id: '1', title: 'Add rooms', status }]);
});

test.each([
  ['## Task 1: A ##\n', '## Task 1: A ✅ ##\n'],
  ['## Task 1: A\n## Task 2 (done): B', '## Task 1: A (done)\n## Task 2 (done): B'],
  ['## Task 1: Clear one TODO', '## Task 1: Clear one TODO ✅'],
  ['## Task 1: A (in progress)', '## Task 1: A ✅'],
  ['## Task 1: A\n**Status:** todo\n- [ ] b', '## Task 1: A\n**Status:** done\n- [x] b'],
])('%j is marked done in its own way', async (text, after) => {
  expect(await ticked(text, '1')).toBe(after);
});
