import { test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { Project } from '../support/project.js';
import { KEY } from '../support/user.js';

test('with no runs, it says where to start one', async () => {
  const user = await start(new Project().threeStages()).opens('Runs');
  await user.press(KEY.enter, 'r', KEY.down).sees('no runs here yet');
});

test("a run's answers and files can be read", async () => {
  const project = new Project();
  const long = project.agent('a', `for (let n = 1; n <= 100; n++) console.log('point ' + n)`);
  const broken = project.agent('b', `console.error('it broke'); process.exitCode = 7`);
  project.configure({ long, broken }, [
    { id: 'one', tool: 'long' },
    { id: 'two', tool: 'broken' },
  ]);
  const user = await start(project).runs('調べて');
  await user.sees('Run failed with exit 7');
  await user.press(KEY.enter).opens('Runs');
  await user.sees(/❯ \S+ +✗ failed +\S+ +調べて/);
  await user.press(KEY.enter).sees(/❯ one +long +✓ passed.*\n +two +broken +✗ command_failed/);
  await user.press(KEY.enter, KEY.end, 'k').sees(/80–99 of 100[^]*point 99/);
  await user.escapeTo('f files');
  await user.press('j', KEY.enter).sees(/two\.stderr[^]*it broke/);
  await user.escapeTo('f files');
  await user.press('f').sees('run.yaml');
  await user.press('b').sees('Quit');
});

test("the Python release's runs, and folders that are no run, are listed", async () => {
  const project = new Project().threeStages();
  const dir = '.cli-router/runs/2026-07-07T14-22-10';
  const stages = [
    { stage_id: 'coder', tool: 'a', exit_code: 0, artifacts: { stdout: 'coder.stdout' } },
  ];
  project.write(`${dir}/run.yaml`, {
    workflow: 'default',
    user_prompt: 'old',
    exit_code: 0,
    stages,
  });
  project.write(`${dir}/coder.stdout`, 'an old answer');
  project.write('.cli-router/runs/stray/notes', '');
  const user = await start(project).opens('Runs');
  await user.sees(/! unverified +old\n +stray +\? unknown/);
  await user.press('r').sees('cannot be resumed');
  await user.press(KEY.enter).sees('an old answer');
});
