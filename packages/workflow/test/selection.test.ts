import { expect, test } from '@jest/globals';
import { p, resume, run } from './run.js';

function configure(...disabled) {
  const tools = { a: p.agent('a', { exit: 7 }), ...p.agents('b', 'c') };
  const stages = ['a', 'b', 'c'].map((id) => ({ id, tool: id, enabled: !disabled.includes(id) }));
  p.configure(tools, stages);
}

test('a resume skips a named stage that was disabled since, but not one that was named though disabled', async () => {
  configure('c');
  await run({ stages: ['a', 'b', 'c'] });
  configure('a', 'c');
  expect([(await resume()).exit_code, p.order]).toEqual([0, 'a b c']);
});
