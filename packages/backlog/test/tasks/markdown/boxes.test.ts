import { describe, expect, test } from '@jest/globals';
import { parseTasks } from '../../../src/index.js';
import { headOfTask } from '../../../src/tasks/task.js';
import { brief, read, ticked } from '../../support/tasks.js';

describe('a checklist', () => {
  test('has no tasks in front matter, code, comments or quotes', async () => {
    const text = [
      '---\ntitle: x\nlist:\n- [ ] front\n---',
      '```\n- [ ] fenced\n```',
      '<!--\n- [ ] comment\n-->',
      '    - [ ] indented code',
      '> - [ ] quoted',
      '- [P] a label\n- [x](https://example.com)\n- [ ]\n- [ ] Real',
    ].join('\n\n');
    expect(await brief(text)).toEqual(['real open']);
  });

  test('that starts with a rule keeps its tasks', async () => {
    expect(await brief('---\n- [ ] Fix: it\n---\n- [ ] Two')).toEqual(['fix-it open', 'two open']);
  });

  test.each([
    ['- [x] A', 'done'],
    ['1) [X] A', 'done'],
    ['* [-] A', 'open'],
    ['- [] A', 'open'],
    ['-\u00a0[\u00a0]\u00a0A', 'open'],
    ['- [ ]* A', 'optional'],
    ['- [ ]\\* A', 'optional'],
    ['- [ ]**A**', 'open'],
    ['- [ ] ~~A~~ not now', 'skipped'],
    ['- [ ] T001 [P] ~~A~~', 'skipped'],
    ['- [ ] Use ~~old~~ new, ~2d', 'open'],
    ['Legend: `[-]` declined\n\n- [-] A', 'skipped'],
    ['- [?] A', 'on_hold'],
    ['`[~]` finished, and waiting for review\n\n- [~] A', 'in_review'],
    ['## Legend\n- [ ] To do\n- [b] Blocked\n\n## Work\n- [b] A', 'on_hold'],
    ['- [-] Cancel an order', 'open'],
    ['## On hold\n- [ ] A', 'on_hold'],
    ['## Review\n- [ ] A', 'open'],
    ['- Group\n  - [ ] A', 'open'],
  ])('reads %j as %s', async (text, status) => {
    expect((await read(text)).map((task) => task.status)).toEqual([status]);
  });

  test('gives 3.1 to an earlier 3, and leaves 4.1 alone', async () => {
    const text =
      '- [ ] 3. Cart\n- [x] 3.1 Add\n- [ ] 3.2 Pay\n- [ ]* 3.3 Test\n- [ ] 4.1 Ship\n  - depends_on: 3.2\n';
    const [cart, ship] = await read(text);
    expect([cart.id, cart.title, ship.id, ship.depends_on]).toEqual(['3', 'Cart', '4.1', ['3']]);
    expect(cart.detail).toBe('- [x] 3.1 Add\n- [ ] 3.2 Pay\n- [ ]* 3.3 Test');
    expect(await ticked(text, '3')).toBe(
      text.replace('[ ] 3.', '[x] 3.').replace('[ ] 3.2', '[x] 3.2'),
    );
  });

  test.each([
    ['- [ ] T001 [P] [US1] Make it', 'T001', 'Make it'],
    ['- [ ] **US-003**: Log in', 'US-003', 'Log in'],
    ['- [ ] 404 page', '404-page', '404 page'],
    ['- [ ] UTF-8 support', 'utf-8-support', 'UTF-8 support'],
    [
      "- [ ] Don't crash at the café <!-- soon -->",
      'dont-crash-at-the-cafe',
      "Don't crash at the café",
    ],
    ['- [ ] 添加登录', '添加登录', '添加登录'],
    [
      '- [ ] Wrap a title\n  over two lines\n  Detail.',
      'wrap-a-title-over-two-lines',
      'Wrap a title over two lines',
    ],
    ['- [ ] Red \x1b[31mtext', 'red-text', 'Red text'],
  ])('names %j', async (text, id, title) => {
    expect(await read(text)).toMatchObject([{ id, title }]);
  });

  test('keeps the ids of twins when another is put above them', async () => {
    const before = '# A\n- [ ] Test\n# B\n- [ ] Test\n';
    const known = (await read(before)).map(headOfTask);
    const after = await read(`# New\n- [ ] Test\n${before}`, { known });
    expect(after.map(({ id }) => id)).toEqual(['test-3', 'test', 'test-2']);
  });

  test('gives a task its own headings and their prose, and no other task', async () => {
    const [, task] = await read(
      '# Shop\nSells.\n## Old\nGone.\n## Cart\nHolds.\n\n- [ ] One\n  - secret\n- [ ] Two\n\nThen check.',
    );
    expect(task.sections).toEqual([
      { heading: 'Shop', prose: 'Sells.', isFileTitle: true },
      { heading: 'Cart', prose: 'Holds.\n\nThen check.' },
    ]);
  });

  test('names the open boxes that will not run, once', async () => {
    const { warnings } = await parseTasks('- [x] Old\n  - [ ] Lost\n\n-[ ] Typo\n\n- [ ] New', {
      name: 'T.md',
    });
    expect(warnings).toEqual([
      'T.md: 2 open boxes belong to no open task, and will not be run:\n  line 2: - [ ] Lost\n  line 4: -[ ] Typo',
    ]);
  });

  test.each(['\n', '\r\n', '\r'])('is ticked in place with %j line ends', async (end) => {
    const text = '\ufeff- [ ] ☕ One\n\t- [ ] Part\n\t- [ ] ~~No~~\n- [ ] Two'.replaceAll(
      '\n',
      end,
    );
    expect(await ticked(text, 'one')).toBe(
      text.replace('[ ] ☕', '[x] ☕').replace('[ ] Part', '[x] Part'),
    );
  });

  test("is ticked with spec-kit's capital", async () => {
    expect(await ticked('- [ ] T001 One', 'T001')).toBe('- [X] T001 One');
  });

  test('is grouped by heading', async () => {
    const text =
      '# Plan\n## Setup\n- [x] T001 A\n## Core\n- [x] T002 B\n- [ ] T003 C\n  - cli: codex\n- [ ] T004 D\n  - depends_on: T003\n## Docs\n- [ ] T005 E\n  - depends_on: T004\n';
    const [setup, core, docs] = await read(text, { group: true });
    expect([setup.status, core.id, core.route.cli, core.depends_on, docs.depends_on]).toEqual([
      'done',
      'core',
      'codex',
      [],
      ['core'],
    ]);
    expect(core.detail).toBe('- [ ] T003 C\n  - cli: codex\n- [ ] T004 D\n  - depends_on: T003');
    expect(await ticked(text, 'core', { group: true })).toBe(
      text.replace(/\[ \] (T00[34])/g, '[x] $1'),
    );
  });
});

describe('settings', () => {
  test('route a task, and anything else is text', async () => {
    const [task] = await read(
      '- [ ] A\n  - **cli**: `codex`\n  - model: o3\n  - effort: 2 days\n  - Model: User\n  - workflow: quick\n  - checks: rm -rf .',
    );
    expect([task.route, task.workflow]).toEqual([{ cli: 'codex', model: 'o3' }, 'quick']);
  });

  test('name dependencies by id or title, forwards too, and in prose', async () => {
    const tasks = await read(
      '- [ ] T001 A\n  - depends_on: [t002, "The third"]\n- [ ] T002 B\n  - **Depends on**: T003 (not T001), the weather\n- [ ] T003 The third',
    );
    expect(tasks.map((task) => task.depends_on)).toEqual([['T002', 'T003'], ['T003'], []]);
  });

  test.each([
    ['- [ ] A\n  - model: --yolo', "T:2: 'model' must be one name, not '--yolo'."],
    [
      '- [ ] Login\n- [ ] B\n  - depends_on: logn',
      "T:2: task 'b' depends on 'logn', which is not in the file. Did you mean 'login'?",
    ],
    [
      '- [ ] A\n  - depends_on: b\n- [ ] B\n  - depends_on: a',
      'T:1: the dependencies form a cycle: a → b → a.',
    ],
    ['- [ ] A\n  - depends_on: a', 'a cycle: a → a.'],
    ['- [ ] A\n\x1b[31m- [ ] B', "T:2: this line starts with a terminal's colour code"],
    ['Nothing here.', /T: has no tasks.*cli-router split --prompt-file T$/s],
    ['- [ ] A\n'.repeat(5001), 'T: has 5001 tasks, and the limit is 5000'],
  ])('are refused: %#', async (text, message) => {
    await expect(parseTasks(text, { name: 'T' })).rejects.toThrow(message);
  });

  test('name dependencies in a title, by id, tag or range', async () => {
    const tagged = await read('- [ ] Show it (depends: #T2) #T1\n- [ ] Index it #T2');
    expect(tagged[0]).toMatchObject({ id: 'T1', title: 'Show it', depends_on: ['T2'] });
    const [, , , last] = await read(
      '- [ ] T001 A\n- [ ] T002 B\n- [ ] T003 C\n- [ ] T004 D (depends on T001-T003)',
    );
    expect(last.depends_on.toSorted()).toEqual(['T001', 'T002', 'T003']);
  });

  test('tell apart titles that share a slug', async () => {
    const [, sharp, last] = await read(
      '- [ ] C++ client\n- [ ] C# client\n- [ ] Docs\n  - depends_on: C# client',
    );
    expect(last.depends_on).toEqual([sharp.id]);
  });

  test('list what a task may change', async () => {
    const [task] = await read('- [ ] A\n  - may_change: **/*.{snap,json}, `test/a.ts`');
    expect(task.may_change).toEqual(['**/*.{snap,json}', 'test/a.ts']);
  });

  test('may chain as many tasks as a file can have', async () => {
    const chain = Array.from(
      { length: 4999 },
      (_, n) => `- [ ] n${n}\n  - depends_on: n${n + 1}\n`,
    );
    expect(await read(`${chain.join('')}- [ ] n4999`)).toHaveLength(5000);
  });
});

describe('task sections', () => {
  const text = [
    '# Plan\n- [ ] stray',
    '### Task 1: One\n- [x] a\n```\n### Task 9: fake\n```',
    '### Task 2a: Two\n- cli: codex\n- [x] a\n#### More\n- [ ] b',
    '### Iteration 3\nNo boxes.',
    '## After\n- [ ] deploy',
  ].join('\n');

  test('are the only tasks of their file', async () => {
    const { tasks, warnings } = await parseTasks(text);
    expect(tasks).toMatchObject([
      { id: '1', title: 'One', status: 'done' },
      { id: '2a', title: 'Two', status: 'open', route: { cli: 'codex' } },
      { id: '3', title: 'Iteration 3', status: 'open', detail: 'No boxes.' },
    ]);
    expect(warnings).toEqual([expect.stringMatching(/2 open boxes.*stray.*deploy/s)]);
  });

  test('are done when all their boxes are ticked', async () => {
    expect(await ticked(text, '2a')).toBe(text.replace('[ ] b', '[x] b'));
  });
});
