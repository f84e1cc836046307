import { expect, test } from '@jest/globals';
import { brief, read, ticked } from '../../support/tasks.js';

const ORG = { name: 'TODO.org' };

test("a file's own keywords and priorities count, and a task holds those under it", async () => {
  const text =
    '#+TODO: IDEA(i) WAITING | SHIPPED\n* Clock\n** IDEA Alarm :ui:\n*** IDEA Snooze\n** WAITING Font\n** IDEA [#A] Face\n';
  expect(await brief(text, ORG)).toEqual(['face open', 'alarm open', 'font on_hold']);
  expect(await ticked(text, 'alarm', ORG)).toBe(text.replace(/IDEA (Alarm|Snooze)/g, 'SHIPPED $1'));
});

test('of the keywords that close a task, the one that means done is set', async () => {
  const text = '#+TODO: TODO | DELEGATED DONE\n* TODO A';
  expect(await ticked(text, 'a', ORG)).toBe(text.replace('TODO A', 'DONE A'));
});

test('ordered tasks run one by one, whatever their priorities', async () => {
  const text = '* Move\n:PROPERTIES:\n:ORDERED: t\n:END:\n** TODO Pack\n** TODO [#A] Ship';
  expect(await read(text, ORG)).toMatchObject([
    { id: 'pack', wave: 0 },
    { id: 'ship', wave: 1 },
  ]);
});
