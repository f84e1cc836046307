import path from 'node:path';
import { expect, test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { Project } from '../support/project.js';
import { KEY } from '../support/user.js';

const OWN = '\ufeff# mine\nextends: [recommended, team/base.yaml]\n';

function layered() {
  const project = new Project();
  const team = (name: string) => path.join(path.dirname(project.userConfig), 'team', name);
  project.write(team('prompt.md'), 'From the file: {user_prompt}');
  project.write(team('base.yaml'), {
    tools: {
      deep: { provider: 'claude', model: 'opus', timeout_seconds: 99 },
      byhand: { command: ['claude', '--model', 'opus', '{prompt}'] },
      a: project.agent('a'),
    },
    workflows: {
      default: {
        stages: [
          { id: 'alpha', tool: 'a' },
          { id: 'beta', tool: 'a', input_file: 'prompt.md' },
        ],
      },
    },
  });
  project.write(project.userConfig, OWN);
  return { project, base: team('base.yaml') };
}

test('an edit to an inherited model config saves that key alone', async () => {
  const { project, base } = layered();
  const before = project.read(base);
  const user = await start(project).opens('Model Config');
  await user.press('e', KEY.enter).sees(/❯ opus +current/);
  await user.press('j', KEY.enter, KEY.enter).sees(/❯ deep +claude +sonnet/);
  expect(project.read(project.userConfig)).toBe(`${OWN}tools:\n  deep:\n    model: sonnet\n`);
  await user.press('e', KEY.enter, KEY.home, KEY.enter, KEY.enter).sees(/❯ deep +claude +default/);
  expect([project.saved.tools, project.read(base)]).toEqual([{ deep: { model: 'auto' } }, before]);
});

test('an inherited command is not copied', async () => {
  const { project } = layered();
  const user = await start(project).opens('Model Config');
  await user.press('j', 'e', KEY.enter, 'j', KEY.enter, KEY.enter).sees('command comes from');
  expect(project.read(project.userConfig)).toBe(OWN);
});

test('edits to inherited stages run, and are not saved, not even with a later edit', async () => {
  const { project } = layered();
  const user = await start(project, { prompt: 'go' }).opens('Workflow');
  await user.sees('until exit: the stages come from');
  await user.press(' ').sees(/☐ +alpha/);
  await user.press('b').opens('Model Config');
  await user.press('e', KEY.enter, 'j', KEY.enter, KEY.enter).sees('Updated deep');
  await user.press('b').opens('Workflow');
  await user.press(KEY.enter).sees('› Summary');
  expect(project.calls.map(({ args }) => args[0])).toEqual([
    expect.stringMatching(/^From the file: go/),
  ]);
  expect(Object.keys(project.saved)).toEqual(['extends', 'tools']);
});

test('a change to a file that is extended is taken up', async () => {
  const { project, base } = layered();
  const user = await start(project).opens('Workflow');
  project.write(base, project.read(base).replace('alpha', 'omega'));
  await (await user.press('b').opens('Workflow')).sees('omega');
});

test("a project that extends the user's config can be edited", async () => {
  const project = new Project().threeStages();
  project.write('cli-router.yaml', 'extends: user\n');
  const before = project.read(project.userConfig);
  const user = await start(project).opens('Workflow');
  await user.press('x').sees('Removed alpha');
  expect([project.read('cli-router.yaml'), project.read(project.userConfig)]).toEqual([
    'extends: user\n',
    before,
  ]);
});

test('an edited prompt takes the place of input_file', async () => {
  const project = new Project().configure({}, [{ id: 'one', input_file: 'one.md' }]);
  project.write(path.join(path.dirname(project.userConfig), 'one.md'), 'Do it');
  const user = await start(project).opens('Stage configuration');
  await user.press(KEY.enter, ' well', KEY.ctrlD, KEY.enter).sees('Updated one');
  expect(project.stages).toEqual([{ id: 'one', input_template: 'Do it well' }]);
});

test('with no config, the first edit keeps the recommended settings', async () => {
  const project = new Project();
  const user = await (await start(project).sees('Welcome')).escapeTo('Quit');
  await (await user.opens('Workflow')).press(' ').sees('❯ ☐');
  expect(Object.keys(project.saved)).toEqual(['extends', 'workflows']);
  expect(project.saved.extends).toBe('recommended');
});
