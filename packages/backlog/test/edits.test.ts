import { mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';
import { changed, night, prompts, run, states, todo } from './support/night.js';

const merge = async () => mergeWork(await p.host());

test('a new list that uses the ids of an old one is run', async () => {
  night([
    ['T001 Add users', 'touch users'],
    ['T002 Break it', 'touch bad'],
  ]);
  await run();
  await merge();
  p.write('TODO.md', todo(['T001 Add orders', 'touch orders'], ['T002 Add bills', 'touch bills']));
  const second = await run();
  expect([states(second), changed(second.branch)]).toEqual([
    { T001: 'landed', T002: 'landed' },
    ['bills', 'orders'],
  ]);
});

test('a task that was reworded, or whose tick was lost, does not run again', async () => {
  night([['T001 Add users', 'touch users']]);
  await run();
  p.write('TODO.md', todo(['T001 Support accounts', 'touch users']));
  expect(states(await run())).toEqual({ T001: 'landed' });
  expect((await merge()).marked).toEqual(['T001']);
  await run();
  p.write('TODO.md', `# A new heading\n\n${todo(['T001 Add users', 'touch users'])}`);
  expect([states(await run()), prompts().length]).toEqual([{ T001: 'merged' }, 1]);
});

test('a renumbered task is neither paid for twice nor taken for the new one', async () => {
  night([['T001 Add users', 'touch users']]);
  await run();
  p.write('TODO.md', todo(['T001 Add orders', 'touch orders'], ['T002 Add users', 'touch users']));
  await expect(run()).rejects.toThrow("task 'T001' was 'Add users'");
  await merge();
  expect(p.read('TODO.md').match(/\[.\]/g)).toEqual(['[ ]', '[X]']);
  expect([states(await run()), prompts().length]).toEqual([{ T001: 'landed', T002: 'done' }, 2]);
});

test('an item that joins a group is run, and not ticked before that', async () => {
  night([['A', 'touch a']]);
  await run({ group: true });
  await merge();
  p.write('TODO.md', p.read('TODO.md') + todo(['B', 'touch b']));
  expect(changed((await run({ group: true })).branch)).toEqual(['b']);
  p.write('TODO.md', p.read('TODO.md') + todo(['C', 'touch c']));
  expect((await merge()).warnings).toEqual([expect.stringContaining('nothing was marked')]);
  expect(p.read('TODO.md')).toContain('- [ ] C');
});
