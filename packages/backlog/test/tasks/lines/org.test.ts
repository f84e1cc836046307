import { expect, test } from '@jest/globals';
import { brief, ticked } from '../../support/tasks.js';

const ORG = { name: 'TODO.org' };

test("a file's own keywords and priorities count, and a task holds those under it", async () => {
  const text =
    '#+TODO: IDEA(i) WAITING | SHIPPED\n* Clock\n** IDEA Alarm :ui:\n*** IDEA Snooze\n** WAITING Font\n** IDEA [#A] Face\n';
  expect(await brief(text, ORG)).toEqual(['face open', 'alarm open', 'font on_hold']);
  expect(await ticked(text, 'alarm', ORG)).toBe(text.replace(/IDEA (Alarm|Snooze)/g, 'SHIPPED $1'));
});
