import { addTaskToFile, backlogReceipt } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { night, run, states } from '../support/night.js';

const add = async (task) => addTaskToFile({ ...(await p.host()), ...task });

test('a task goes at the end of a checklist, shows at once, and runs at the next start', async () => {
  night([['One', 'touch one']]);
  await run();
  const before = p.read('TODO.md');
  const { backlog } = await add({ title: 'Two', description: '<<touch two>>' });
  expect(p.read('TODO.md')).toBe(`${before}- [ ] Two\n\n  <<touch two>>\n`);
  expect(states(backlogReceipt(backlog))).toEqual({ one: 'landed', two: 'pending' });
  expect(states(await run())).toEqual({ one: 'landed', two: 'landed' });
});

test('a file that cannot take the task is left as it was', async () => {
  night([]);
  const prd = JSON.stringify({
    userStories: [{ id: 'A', title: 'One', description: '<<touch one>>', passes: false }],
  });
  p.write('prd.json', prd);
  await run({ tasks: { file: 'prd.json' } });
  await expect(add({ title: 'Two' })).rejects.toThrow('Add it by hand');
  expect(p.read('prd.json')).toBe(prd);
});
