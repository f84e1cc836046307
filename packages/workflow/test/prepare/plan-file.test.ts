import { expect, test } from '@jest/globals';
import { p, resume, run } from '../run.js';

/** The built-in workflow, whose coder copies the plan that its prompt names. */
function builtIn(...acts) {
  p.write('cli-router.yaml', {
    cli: 'a',
    tools: { a: p.agent('a', { out: 'The plan' }, ...acts) },
  });
}

test('the plan goes beside a tracked file of its name, and a resume finds it there', async () => {
  builtIn({ exit: 7 }, { sh: 'echo edited >> PLAN.md' });
  p.write('PLAN.md', 'Roadmap\n');
  p.commitAll();
  await run();
  expect((await resume()).error).toBeNull();
  expect([p.read('PLAN.md'), p.read('PLAN.cli-router.md'), p.prompts().at(-1)]).toEqual([
    'Roadmap\nedited\n',
    'The plan',
    expect.stringContaining('PLAN.cli-router.md'),
  ]);
});

test("an untracked file of the user's that the plan replaces is named and kept, and an earlier plan is not named", async () => {
  builtIn({ out: 'The plan' });
  p.commitAll();
  p.write('PLAN.md', 'My notes');
  const replaced = async () => (await run()).warnings.filter((text) => text.includes('replaced'));
  const [warning] = await replaced();
  expect([p.read(warning.split(' ').at(-1)), await replaced()]).toEqual(['My notes', []]);
});
