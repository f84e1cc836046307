import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { Project } from '../support/project.js';
import { KEY } from '../support/user.js';

const ids = (project: Project) => project.stages.map(({ id }) => id);

test('at 80 columns a row shows its checkbox, id, route and the start of its prompt', async () => {
  const stage = {
    id: '実装する-the-whole-feature',
    cli: 'claude',
    model: 'claude-fable-5-2',
    effort: 'high',
  };
  const project = new Project().configure({}, [
    { ...stage, input_template: 'Please 実装 '.repeat(500) },
  ]);
  const user = await start(project).opens('Workflow');
  expect(user.screen).toMatch(/❯ ☑ +実装する-the-\S+ +claude claude-fable.* Please 実装 .*…/);
});

test('ticks and order are saved, and Enter runs what is shown', async () => {
  const project = new Project().threeStages();
  const user = await start(project, { prompt: 'go' }).opens('Workflow');
  await user.press(' ', 'j', 'D').sees(/☐ +alpha.*\n.*☑ +gamma.*\n.*❯ ☑ +beta/);
  expect(project.stages).toMatchObject([
    { id: 'alpha', enabled: false },
    { id: 'gamma' },
    { id: 'beta' },
  ]);
  await user.press(KEY.enter).sees('Run succeeded');
  expect(project.calls.map(({ name, args }) => [name, ...args])).toEqual([
    ['g', 'go'],
    ['b', 'go'],
  ]);
});

test('without a request Enter asks for one, and with nothing ticked it refuses', async () => {
  const project = new Project().threeStages();
  const user = await start(project).opens('Workflow');
  await user.press(KEY.enter, 'asked', KEY.enter).sees('Run succeeded');
  await user.press(KEY.enter, KEY.enter).sees('What should the agents do?');
  await user.escapeTo('x remove');
  await user.press('p', 'kept', KEY.enter).sees('Request: kept');
  await user.press(' j j ', KEY.enter).sees('Tick at least one stage');
  expect(project.calls).toHaveLength(3);
});

test('an inserted stage gets a free id, and z undoes it', async () => {
  const project = new Project().threeStages({
    stage_library: [{ id: 'alpha', tool: 'a', depends_on: ['absent'] }],
  });
  const before = project.read(project.userConfig);
  const user = await start(project).opens('Workflow');
  await user.press('i', KEY.enter, 'i', KEY.enter).sees(/❯ ☑ +alpha-3/);
  expect(ids(project)).toEqual(['alpha', 'alpha-2', 'alpha-3', 'beta', 'gamma']);
  await user.press('zzz').sees('Nothing to undo');
  expect(project.read(project.userConfig)).toBe(before);
});

test('removing a stage mends the stages that name it', async () => {
  const project = new Project().configure({}, [
    { id: 'plan' },
    { id: 'code' },
    {
      id: 'review',
      depends_on: ['code'],
      checks: ['true'],
      on_reject: { retry_from: 'code', max_rounds: 2 },
    },
  ]);
  const user = await start(project).opens('Workflow');
  await user.press('jx').sees('Removed code, and its name from review');
  expect(project.stages[1]).toEqual({
    id: 'review',
    depends_on: ['plan'],
    checks: ['true'],
    on_reject: { max_rounds: 2 },
  });
  await user.press('xx').sees('needs at least one stage');
});

test('removing the built-in coder leaves its reviewer with no loop to run on itself', async () => {
  const project = new Project();
  project.write(project.userConfig, 'cli: claude\n');
  const user = await start(project).opens('Workflow');
  await user.press('jx').sees('Removed coder, and its name from review');
  expect(project.stages.map(({ id, on_reject }) => [id, on_reject])).toEqual([
    ['planner', undefined],
    ['review', undefined],
  ]);
});

test('a move that would make a cycle is refused, and nothing is written', async () => {
  const project = new Project().configure({}, [{ id: 'one' }, { id: 'two', depends_on: ['one'] }]);
  const user = await start(project).opens('Workflow');
  await user.press('d').sees('dependency cycle');
  expect(ids(project)).toEqual(['one', 'two']);
});

test('editing the built-in workflow copies it into the file', async () => {
  const project = new Project();
  project.write(project.userConfig, '# mine\n');
  const user = await start(project).opens('Workflow');
  await user.press('j ').sees(/☐ +coder/);
  expect(project.stages).toMatchObject([
    { id: 'planner', output_file: 'PLAN.md' },
    { id: 'coder', enabled: false, project_checks: true },
    { id: 'review', in_backlog: true },
  ]);
  expect(project.read(project.userConfig)).toMatch(/^# mine\nworkflows:/);
});

test("a project's config is left unchanged, and its edits run", async () => {
  const project = new Project().threeStages();
  fs.renameSync(project.userConfig, path.join(project.cwd, 'cli-router.yaml'));
  const before = project.read('cli-router.yaml');
  const user = await start(project, { prompt: 'go' }).opens('Workflow');
  await user.sees('Edits last only until exit: cli-router.yaml');
  await user.press('xx', KEY.enter).sees('Run succeeded');
  expect(project.calls.map(({ name }) => name)).toEqual(['g']);
  expect(project.read('cli-router.yaml')).toBe(before);
  expect(fs.existsSync(project.userConfig)).toBe(false);
});

test('edits to the config under ~/.config are saved under ~/.cli-router', async () => {
  const project = new Project();
  project.write(path.join(project.env.HOME, '.config/cli-router/config.yaml'), 'x-mine: 1\n');
  const user = await start(project).opens('Workflow');
  await user.press('x').sees('Removed planner');
  expect(project.saved).toMatchObject({
    'x-mine': 1,
    workflows: { default: { stages: [{ id: 'coder' }, { id: 'review' }] } },
  });
});

test('an edit applies to the file as it is on disk, and waits while that is invalid', async () => {
  const project = new Project().threeStages();
  const user = await start(project).opens('Workflow');
  project.write(project.userConfig, 'tools: [');
  await user.press('x').sees('config.yaml:');
  expect(project.read(project.userConfig)).toBe('tools: [');
  project.configure({}, [{ id: 'new' }, { id: 'alpha' }]);
  await user.press('x').sees('Removed alpha');
  expect(ids(project)).toEqual(['new']);
});

test('a long list scrolls, and control sequences in a config never reach the terminal', async () => {
  const stages = Array.from({ length: 40 }, (_, n) => ({
    id: `stage-${n + 1}`,
    input_template: 'a\x1b]0;title\x07b',
  }));
  const user = await start(new Project().configure({}, stages)).opens('Workflow');
  await user.press(KEY.end).sees(/40\/40[^]*❯ ☑ +stage-40 .* ab/);
  expect(user.raw).not.toContain('\x1b]');
});
