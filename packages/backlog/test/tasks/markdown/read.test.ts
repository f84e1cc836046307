import { expect, test } from '@jest/globals';
import { parseTasks } from '../../../src/tasks/parse.js';
import { brief, read, ticked } from '../../support/tasks.js';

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
  ['a roadmap with chapters', '# Roadmap\n## 1. Overview\n## 2. Market ✅\n## 3. Pricing'],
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

test.each([
  ['Phase 2: Payments (on hold)', 'on_hold'],
  ['Payments - CANCELLED', 'skipped'],
  ['~~Payments~~', 'skipped'],
  ['⛔ Serious faults', 'open'],
  ['Payments (done)', 'open'],
])('an open box under %j is %s', async (heading, status) => {
  expect(await brief(`## ${heading}\n- [ ] a`)).toEqual([`a ${status}`]);
});

test('a bold row that divides a table is no task', async () => {
  expect(await brief('| Task | Status |\n|-|-|\n| **Backend** | |\n| A | |')).toEqual(['a open']);
});

test('the rows of two phases do not run together', async () => {
  const phase = (n) =>
    `## Phase ${n}\n\n| Task | Status |\n|-|-|\n| Add ${n} | |\n| Test ${n} | |\n\n`;
  expect((await read(phase(1) + phase(2))).map(({ wave }) => wave)).toEqual([0, 0, 1, 1]);
});

test('a key that starts like the status is left as it is', async () => {
  const text = '---\nid: T-1\ntitle: A\nstatus_note: soon\nstatus: To Do\n---\n';
  expect(await ticked(text, 'T-1')).toBe(text.replace('To Do', 'Done'));
});
