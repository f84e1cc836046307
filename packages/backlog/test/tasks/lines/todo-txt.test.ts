import { expect, test } from '@jest/globals';
import { brief, read } from '../../support/tasks.js';

const TXT = { name: 'todo.txt' };

test('lines run by priority, without their dates', async () => {
  const text = 'xylophone\n(B) 2030-01-03 Two\nx 2030-01-04 2030-01-02 Old\n(A) One';
  expect(await brief(text, TXT)).toEqual(['one open', 'two open', 'xylophone open', 'old done']);
});

test('an outline is no todo.txt, whatever its name', async () => {
  await expect(read('Web:\n- An image\n  for sharing', TXT)).rejects.toThrow('has no tasks');
});
