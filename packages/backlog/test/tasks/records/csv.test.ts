import { expect, test } from '@jest/globals';
import { brief, read, ticked } from '../../support/tasks.js';

const CSV = { name: 'list.csv' };

test("a spreadsheet's title, empty rows and semicolons are passed over", async () => {
  const text =
    '\ufeffSprint 12;;\r\n\r\nSUMMARY;Status;Description\r\nCafé;To Do;"Two\r\nlines; one"\r\n;;\r\nOld;DONE;\r\n';
  expect(await read(text, CSV)).toMatchObject([
    { title: 'Café', status: 'open', detail: 'Two\nlines; one' },
    { title: 'Old', status: 'done' },
  ]);
  expect(await ticked(text, 'cafe', CSV)).toBe(text.replace('To Do', 'DONE'));
});

test("Jira's key is the id, and its columns of links are dependencies", async () => {
  const text =
    'Summary,Issue id,Issue key,Status,Inward issue link (Blocks)\nA,1,BUS-1,Done,\nB,2,BUS-2,To Do,BUS-1';
  expect((await read(text))[1]).toMatchObject({ id: 'BUS-2', depends_on: ['BUS-1'] });
});

test('a code fence around it is no task, and wide letters are letters', async () => {
  expect(await brief('```csv\nTask,Status\nA,Ｄｏｎｅ\n```', CSV)).toEqual(['a done']);
});

test('a list with no status is all open', async () => {
  expect(await brief('Task,Notes\nA,soon', CSV)).toEqual(['a open']);
});

test.each([
  ['Task,Status\nAdd a, b,Todo', 'list.csv:2: this row has more cells than the header'],
  ['Task,Status\n"Open,Todo', 'invalid CSV'],
])('%j is refused with its cause', async (text, message) => {
  await expect(read(text, CSV)).rejects.toThrow(message);
});

test('with no status, a task with a day of completion is done', async () => {
  expect(await brief('Name,Completed At\nA,2030-01-02\nB,', CSV)).toEqual(['a done', 'b open']);
});

test.each(['Parent key', 'Parent issue'])(
  'an epic follows those that name it as %s',
  async (name) => {
    const [epic] = await read(`ID,Title,${name}\nS-1,Epic,\nS-2,Part,S-1`, CSV);
    expect(epic.depends_on).toEqual(['S-2']);
  },
);
