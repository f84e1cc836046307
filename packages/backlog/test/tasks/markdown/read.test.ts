import { expect, test } from '@jest/globals';
import { parseTasks } from '../../../src/tasks/parse.js';
import { brief, read } from '../../support/tasks.js';

const PLAN =
  '## Phase 1: Load\nTiles.\n## Phase 2: Pan\nDrag.\n## Testing by hand\n- [ ] It feels smooth\n';

test('a file with two readings is refused, with the count and first titles of each', async () => {
  await expect(read(PLAN)).rejects.toThrow(
    /--tasks headings: 2 tasks, 2 open\s+Load\s+Pan\s+--tasks boxes: 1 task, 1 open\s+It feels smooth/,
  );
  expect(await brief(PLAN, { readAs: 'headings' })).toEqual(['1 open', '2 open']);
});

test('a file goes on being read in the way that gave the known tasks', async () => {
  const known = await read(PLAN, { readAs: 'boxes' });
  expect(await brief(PLAN, { known })).toEqual(['it-feels-smooth open']);
});

test.each([
  ['phases that hold the boxes', '## Phase 1: A\n- [ ] a\n## Phase 2: B\n- [ ] b', 'checklist'],
  [
    'stories with criteria',
    '## US-1: A\nAcceptance criteria:\n- [ ] a\n## US-2: B\nAcceptance criteria:\n- [ ] b',
    'sections',
  ],
  ['a table of tasks', '# Board\n\n| Task | Status |\n|-|-|\n| A | Todo |', 'table'],
  ['one task with front matter', '---\nid: T-1\ntitle: A\nstatus: To Do\n---\n- [ ] a', 'files'],
  ['a plan with front matter', '---\ntitle: A\nstatus: draft\n---\n- [ ] a', 'checklist'],
])('%s is read as such', async (_, text, format) => {
  expect((await parseTasks(text)).format).toBe(format);
});

test.each([
  ['a README', '# Tool\n## Install\nRun it.\n## Usage\nType it.'],
  ['a numbered document', '# Shop\n## 1. Audience\nAll.\n## 2. Pricing\nLow.'],
  [
    'a report that mentions tasks',
    '# What we learnt from the first tasks\n## Findings\nFew.\n## Outlook\nFair.',
  ],
  ['lists under topics', '# TODO\n## Bugs\n- a crash\n## Ideas\n- a game'],
  ['a table of responses', '| Name | Status |\n|-|-|\n| Missing | 404 |'],
])('%s is refused, and not run', async (_, text) => {
  await expect(read(text)).rejects.toThrow('has no tasks');
});

test('an unknown status is named, and its task is not open', async () => {
  const { tasks, warnings } = await parseTasks(
    '| Task | Status |\n|-|-|\n| A | Todo |\n| B | Amber |',
  );
  expect(tasks.map(({ status }) => status)).toEqual(['open', 'on_hold']);
  expect(warnings).toEqual([expect.stringContaining("'Amber', first in line 4: B")]);
});
