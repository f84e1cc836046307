import { expect, test } from '@jest/globals';
import { night, prompts, run } from '../support/night.js';

test("a task is told its dependencies' summaries, and the notes of landed tasks alone", async () => {
  night([
    [
      'Table',
      `touch a; printf 'Made the %s.\\nNOTE: run make %s\\n> NOTE: a %s\\n' table one quote`,
    ],
    ['Broken', `touch bad; printf 'NOTE: a %s\\n' lie`],
    ['Other', 'touch b'],
    ['Page', 'touch c', 'depends_on: table'],
  ]);
  await run();
  const [, , other, page] = prompts();
  expect(other).toContain('\n- run make one\n');
  expect(other).not.toMatch(/a lie|a quote|Made the table/);
  expect(page).toContain('Table:\n> Made the table.');
});

test('the newest notes are kept, up to 4 kB', async () => {
  const leave = (name) => [
    name,
    `touch ${name}; for n in 1 2 3 4 5; do printf 'NOTE: ${name}%s %0390d\\n' $n 0; done`,
  ];
  night([leave('a'), leave('b'), leave('c'), ['Last', 'touch d']]);
  await run();
  expect(
    prompts()[3]
      .match(/^- [abc]\d/gm)
      .join(''),
  ).toBe('- b1- b2- b3- b4- b5- c1- c2- c3- c4- c5');
});
