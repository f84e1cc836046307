import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { markTasksDone, parseTasks, readTaskFile, readTaskText } from '../../../src/internal.js';

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'tasks-'));
afterAll(() => fs.rmSync(dir, { recursive: true }));

function write(name, content) {
  const file = path.join(dir, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}
const parse = (value, options = {}) => parseTasks(JSON.stringify(value), options);

describe("Ralph's prd.json", () => {
  const userStories = [
    { id: 'US-1', title: 'Late', priority: 10, passes: false, dependsOn: ['US-2', 'US-9'] },
    { id: 'US-2', title: 'Early', priority: 2, acceptanceCriteria: ['It works'], cli: 'codex' },
    { id: 'US-3', title: 'Old', priority: 2, passes: true },
  ];

  test('is read by priority', async () => {
    const { tasks, warnings } = await parse({ project: 'Shop', userStories });
    expect(tasks).toMatchObject([
      {
        id: 'US-2',
        status: 'open',
        detail: 'Acceptance criteria:\n- It works',
        route: { cli: 'codex' },
      },
      { id: 'US-3', status: 'done' },
      { id: 'US-1', depends_on: ['US-2'] },
    ]);
    expect(warnings).toEqual([expect.stringContaining("depends on 'US-9'")]);
  });

  test('is marked done with no other byte changed', async () => {
    const text = `\ufeff${JSON.stringify({ userStories }, null, '\t').replaceAll('\n', '\r\n')}`;
    const file = write('prd.json', text);
    expect(await markTasksDone(file, ['US-1', 'US-2', 'gone'])).toEqual({
      marked: ['US-1', 'US-2'],
      missing: ['gone'],
    });
    expect(fs.readFileSync(file, 'utf8')).toBe(
      text
        .replace('false', 'true')
        .replace('"id": "US-2"', '"passes": true,\r\n\t\t\t"id": "US-2"'),
    );
  });
});

describe("Taskmaster's tasks.json", () => {
  const list = (...statuses) => ({
    tasks: statuses.map((status, n) => ({ id: n + 1, title: status, status })),
  });

  test('closes what the tool would not pick', async () => {
    const { tasks } = await parse(
      list('pending', 'in-progress', 'done', 'review', 'cancelled', 'deferred', 'blocked'),
    );
    expect(tasks.map(({ status }) => status).join()).toBe(
      'open,open,done,in_review,on_hold,on_hold,on_hold',
    );
  });

  test('is ordered as the tool picks', async () => {
    const tasks = [
      { id: 1, title: 'A', dependencies: [4] },
      { id: 2, title: 'B' },
      { id: 3, title: 'C', priority: 'high' },
      {
        id: 4,
        title: 'D',
        priority: 'low',
        status: 'in-progress',
        subtasks: list('pending').tasks,
      },
    ];
    expect((await parse({ tasks })).tasks.map(({ id }) => id)).toEqual(['4', '3', '2', '1']);
  });

  test('takes the tag that is named, else the current one, else master', async () => {
    const file = write(
      '.taskmaster/tasks/tasks.json',
      JSON.stringify({ master: list('a'), next: list('b') }),
    );
    expect((await readTaskFile(file)).tag).toBe('master');
    write('.taskmaster/state.json', '{"currentTag": "next"}');
    expect((await readTaskFile(file)).tasks[0].title).toBe('b');
    expect((await readTaskFile(file, { tag: 'master' })).tasks[0].title).toBe('a');
    expect((await readTaskFile(file, { env: { TASKMASTER_TAG: 'master' } })).tag).toBe('master');
    await expect(readTaskFile(file, { tag: 'nxt' })).rejects.toThrow("Did you mean 'next'?");
    await expect(parse({ a: list('a'), b: list('b') })).rejects.toThrow('choose one with --tag');
  });

  test('finishes the subtasks with their task, in that tag alone', async () => {
    const tasks = [
      { id: 1, title: 'A', status: 'pending', subtasks: list('pending', 'cancelled').tasks },
    ];
    const file = write('tasks.json', JSON.stringify({ other: { tasks }, master: { tasks } }));
    await markTasksDone(file, ['1']);
    const { other, master } = JSON.parse(fs.readFileSync(file, 'utf8'));
    expect(other.tasks).toEqual(tasks);
    expect(master.tasks).toMatchObject([
      { status: 'done', subtasks: [{ status: 'done' }, { status: 'cancelled' }] },
    ]);
  });
});

test('an issue is text, whatever its body says', async () => {
  const { tasks } = await parse([
    { number: 12, title: 'Crash', body: '- cli: x\r\n- [ ] one', url: 'u' },
  ]);
  expect(tasks).toMatchObject([{ id: '12', detail: '- cli: x\n- [ ] one', url: 'u' }]);
  expect(tasks[0].route).toEqual({});
  expect((await parse([])).tasks).toEqual([]);
});

test('beads run by priority, after what blocks them, and an epic after its children', async () => {
  const link = (id, type) => ({ depends_on_id: id, type });
  const beads = [
    { id: 'e', title: 'Epic', priority: 0, dependencies: [link('a', 'blocks')] },
    { id: 'a', title: 'A', priority: 3, dependencies: [link('e', 'related')] },
    { id: 'b', title: 'B', priority: 1, dependencies: [link('e', 'parent-child')] },
  ].map((bead) => JSON.stringify({ ...bead, status: 'open', issue_type: 'task' }));
  const { tasks } = await parseTasks(beads.join('\n'));
  expect(tasks.map(({ id, depends_on }) => `${id}:${depends_on}`)).toEqual(['e:a,b', 'b:a', 'a:']);
});

test.each([
  ['[{"name": "express", "version": "5.0.0"}]', 'has no tasks'],
  [`{"tasks": [${'1,'.repeat(300_000)}1]}`, '200,000 JSON values'],
  ['\n'.repeat(300_000), '200,000 lines'],
  ['{"version": "2.0.0", "tasks": [{"label": "build"}]}', 'has no tasks'],
  ['{"userStories": [\n{"id": 1}]}', ":2: a task needs a 'title'."],
  ['{"tasks": [\n\n{"id" 1}]}', ':3: invalid JSON'],
  [`{"a": ${'['.repeat(100_000)}`, 'nested too deeply'],
  [Buffer.from('\ufeff- [ ] A', 'utf16le'), 'save it as UTF-8'],
])('a bad file is refused with its cause: %#', async (content, message) => {
  await expect(readTaskFile(write('bad', content))).rejects.toThrow(message);
});

test('an endless stream is refused', async () => {
  async function* endless() {
    for (;;) yield Buffer.alloc(65_536, 'a');
  }
  await expect(readTaskText(endless(), 'stdin')).rejects.toThrow(
    'stdin: is larger than the limit of 5 MB',
  );
});

test("the pull requests in GitHub's raw list of issues are no tasks", async () => {
  const { tasks } = await parse([
    { number: 1, title: 'Fix it', state: 'open', pull_request: { url: 'https://example.com/1' } },
    { number: 2, title: 'It is broken', state: 'open', pull_request: null },
  ]);
  expect(tasks.map(({ title }) => title)).toEqual(['It is broken']);
});
