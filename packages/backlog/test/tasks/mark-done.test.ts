import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { readTaskFile } from '../../src/tasks/file.js';
import { asSeen } from '../../src/tasks/identity.js';
import { markTasksDone } from '../../src/tasks/mark-done.js';

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'marks-'));
afterAll(() => fs.rmSync(dir, { recursive: true }));

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const json = JSON.stringify;
const each = (write) => (tasks) => tasks.map(write).join('');
const TEXTS = [
  'plain',
  'café ☕ 添加 𝒳',
  'say "To Do", or; not',
  'a [ ] and TODO',
  'back\\slash $& \t tab',
  '"status": "open"',
];

/** Each writes a whole file. The first task is always done, so that the file shows its own habit. */
const FORMS = {
  'boxes.md': each(
    ({ title, text, done }) =>
      `- [${done ? 'x' : ' '}] ${title}\n  - see ${text}\n  - [${done ? 'x' : ' '}] part  \n`,
  ),
  'headings.md': each(
    ({ n, title, text, done }) =>
      `## Phase ${n}: ${title}${done ? ' (done)' : ''}\n\nSee ${text}\n\n`,
  ),
  'boxed-headings.md': each(
    ({ title, text, done }) =>
      `### [${done ? 'x' : ' '}] ${title}\n\n- **Status**: ${done ? 'Completed' : 'Started'}\n- See ${text}\n`,
  ),
  'table.md': (tasks) =>
    `| Notes | Task | Status |\n|--|--|--|\n${each(({ title, text, done }) => `| ${text} \\| |${title}|  ${done ? 'Done' : 'To Do'} |\n`)(tasks)}`,
  'list.csv': (tasks) =>
    `Notes;Title;Status\n${each(({ n, title, text, done }) => `${quoted(`${text}\n`)}; ${quoted(title)};${(n % 2 ? String : quoted)(done ? 'Done' : 'To Do')}\n`)(tasks)}`,
  'issues.json': (tasks) =>
    json(
      tasks.map(({ n, title, text, done }) => ({
        iid: n,
        title,
        description: text,
        state: done ? 'closed' : 'opened',
      })),
      null,
      '\t',
    ),
  'beads.jsonl': each(
    ({ n, title, text, done }) =>
      `${json({ id: `b-${n}`, title, notes: text, status: done ? 'closed' : 'open' })}\n`,
  ),
  'prd.json': (tasks) =>
    json(
      {
        userStories: tasks.map(({ n, title, text, done }) => ({
          id: n,
          title,
          notes: text,
          passes: done,
        })),
      },
      null,
      1,
    ),
  'tasks.json': (tasks) =>
    json({
      master: {
        tasks: tasks.map(({ n, title, done }) => ({
          id: n,
          title,
          status: done ? 'done' : 'pending',
          subtasks: [{ title, status: done ? 'done' : 'pending' }],
        })),
      },
    }),
  'todo.txt': each(
    ({ n, title, done }) => `${done ? 'x DATE ' : ''}${n % 2 ? '(A) ' : ''}${title} +shop\n`,
  ),
  'TODO.org': each(
    ({ title, text, done }) =>
      `* ${done ? 'DONE' : 'TODO'} ${title}\n  See ${text}\n  - [${done ? 'X' : ' '}] part\n`,
  ),
  folder: (tasks) =>
    tasks.map(
      ({ n, title, text, done }) =>
        `---\nid: T-${n}\ntitle: ${json(title)}\nstatus: ${n % 2 ? "'" : ''}${done ? 'Done' : 'To Do'}${n % 2 ? "'" : ''} # kept\n---\nSee ${text}\n- [${done ? 'x' : ' '}] part\n`,
    ),
};

test.each(Object.keys(FORMS))('marking done changes no other byte of %s', async (name) => {
  let seed = 22;
  const pick = (list) => list[(seed = (seed * 48_271) % 2_147_483_647) % list.length];
  const now = new Date();
  const today = [now.getFullYear(), now.getMonth() + 1, now.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
  for (let round = 0; round < 20; round++) {
    const [bom, ending, last] = [
      pick(['', '\ufeff']),
      pick(['\n', '\r\n', '\r']),
      pick([/\n$/, /$^/]),
    ];
    const source = path.join(fs.mkdtempSync(path.join(dir, 'r')), name);
    const render = (tasks) =>
      [FORMS[name](tasks)]
        .flat()
        .map(
          (text) => bom + text.replace(last, '').replaceAll('\n', ending).replaceAll('DATE', today),
        );
    const tasks = Array.from({ length: pick([2, 3, 6]) }, (_, n) => ({
      n: n + 1,
      title: `Job${n} ${pick(TEXTS)} end`,
      text: pick(TEXTS),
      done: n === 0 || pick([true, false, false]),
      isChosen: pick([true, true, false]),
    }));
    const files = name === 'folder' ? tasks.map(({ n }) => path.join(source, `${n}.md`)) : [source];
    fs.mkdirSync(path.dirname(files[0]), { recursive: true });
    render(tasks).forEach((text, at) => fs.writeFileSync(files[at], text));

    const listed = (await readTaskFile(source)).tasks;
    const ids = listed
      .filter(({ title }) => tasks[Number(/^Job(\d)/.exec(title)[1])].isChosen)
      .map(({ id }) => id);
    expect(await markTasksDone(source, ids)).toEqual({ marked: ids, missing: [] });
    const expected = render(tasks.map((task) => ({ ...task, done: task.done || task.isChosen })));
    expect(files.map((file) => fs.readFileSync(file, 'utf8'))).toEqual(expected);
  }
});

test('a box that the agent never saw stays open, and so does its task', async () => {
  const file = path.join(dir, 'TODO.md');
  fs.writeFileSync(file, '- [ ] Form\n  - [ ] write it\n');
  const ranAs = (await readTaskFile(file)).tasks.map((task) => asSeen(task, String));
  fs.appendFileSync(file, '  - [ ] hash it\n');
  expect((await markTasksDone(file, ['form'], { ranAs })).missing).toEqual(['form']);
  expect(fs.readFileSync(file, 'utf8')).toBe('- [ ] Form\n  - [x] write it\n  - [ ] hash it\n');
});
