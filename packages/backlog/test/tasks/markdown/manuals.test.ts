import { expect, test } from '@jest/globals';
import { read } from '../../support/tasks.js';

const steps = (title, body = 'With tests.') =>
  `# ${title}\n## Step 1: Create a project\n${body}\n## Step 2: Add a route\n${body}\n`;

test.each([
  ['README.md', steps('Shop')],
  ['stdin', steps('Getting started')],
  ['blog.md', steps('A blog in ten minutes', 'Open your editor.')],
  ['tutorial.md', '# Shop\n## 1. Create an account\n## 2. Add a key\n'],
])('the tutorial in %s is run only with --tasks headings', async (name, text) => {
  await expect(read(text, { name })).rejects.toThrow('has no tasks');
  expect(await read(text, { name, readAs: 'headings' })).toHaveLength(2);
});

test.each([
  ['stdin', steps('Accounts')],
  ['stdin', steps('Write the user guide')],
  ['docs/plans/accounts.md', steps('Accounts', 'Run your tests.')],
  ['guide.md', steps('Migration plan')],
])('the steps of a plan in %s are tasks', async (name, text) => {
  expect(await read(text, { name })).toHaveLength(2);
});
