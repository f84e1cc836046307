import { expect, test } from '@jest/globals';
import { readFolder } from '../../../src/tasks/records/front-matter.js';

const folder = (...titles) =>
  new Map(titles.map((title, at) => [`${at}.md`, `---\ntitle: ${title}\nstatus: To Do\n---\n`]));

test('each file of a folder keeps its own fields, and one with no title is named', () => {
  const { drafts, warnings } = readFolder(folder('One', '', '>-\n  Three'));
  expect(drafts.map(({ file, title }) => `${file} ${title}`)).toEqual(['0.md One', '2.md Three']);
  expect(warnings).toEqual([expect.stringContaining('will not be run: 1.md')]);
});

test.each(['"Open', 'Two\nkey: [a'])('the file with the title %j is named', (title) => {
  const files = folder('One', title, 'Three"');
  expect(() => readFolder(files)).toThrow('1.md: invalid front matter');
});
