import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { Project } from '../support/project.js';
import { KEY, paste } from '../support/user.js';

test('the menu lists its entries in order, and moves by arrows and by j and k in either case', async () => {
  const user = await start(new Project().threeStages()).sees('alpha → beta → gamma');
  expect(user.screen).toMatch(
    /❯ Prompt[^]*Workflow[^]*Stage configuration[^]*Model Config[^]*Runs[^]*Quit/,
  );
  await user.press('j', 'J', KEY.down, 'K').sees('❯ Stage configuration');
  await user.press(KEY.home, KEY.up).sees('❯ Quit');
  expect(await user.press(KEY.enter).exit).toBe(0);
});

test('? lists the keys, and the key that closes the list does nothing else', async () => {
  const user = await start(new Project().threeStages()).opens('Workflow');
  await user.press('?').sees(/u d +Move the stage up or down/);
  await user.press('x').sees(/☑ +alpha/);
});

test('keys that are typed ahead cross from screen to screen', async () => {
  const user = await start(new Project().threeStages()).sees('Quit');
  await user.press('j', KEY.enter, 'b', 'j', KEY.enter).sees('› Stage configuration');
  expect(await user.press('Q').exit).toBe(0);
});

test('a paste, Alt+q and Ctrl+D do nothing in a menu', async () => {
  const user = await start(new Project().threeStages()).sees('Quit');
  await user.press(paste('q\rq'), '\x1bq', KEY.ctrlD, 'j').sees('❯ Workflow');
});

test.each([['Prompt'], ['Workflow'], ['Stage configuration'], ['Model Config'], ['Runs']] as const)(
  'Esc leaves %s for the menu, and Ctrl+C exits from it with 130',
  async (entry) => {
    const user = await start(new Project().threeStages()).opens(entry);
    await user.escapeTo('Quit');
    await user.opens(entry);
    expect(await user.press(KEY.ctrlC).exit).toBe(130);
  },
);

test('a bad config or workflow name is thrown before the screen is taken', async () => {
  const project = new Project().threeStages();
  await expect(start(project, { workflow: 'defualt' }).exit).rejects.toThrow('Unknown workflow');
  project.write('cli-router.yaml', 'tools: 3');
  const user = start(project);
  await expect(user.exit).rejects.toThrow('cli-router.yaml:1');
  expect(user.raw).toBe('');
});

test("the menu shows the config's warnings", async () => {
  await start(new Project().threeStages({ defualts: {} })).sees(/warning: [^]*defualts/);
});

test('the first run ticks the installed providers, and the first ticked runs the stages', async () => {
  const project = new Project();
  project.agent('codex');
  const user = await start(project).sees(/☑ +codex .* installed +runs the stages/);
  await user.press(' ').sees(/☑ +claude .* not installed +fallback/);
  await user.press(KEY.enter).sees('Wrote ~/.cli-router/config.yaml');
  expect(Object.keys(project.saved.tools)).toEqual(['codex', 'claude']);
  expect(project.saved.defaults.fallback_tools).toEqual(['codex', 'claude']);
  expect(project.calls).toEqual([]);
});

test('the first run wants a provider, and Esc goes on without writing', async () => {
  const project = new Project();
  const user = await start(project).sees('Which providers');
  await user.press(KEY.enter).sees('Tick at least one');
  await user.escapeTo('built-in config');
  expect(fs.existsSync(project.userConfig)).toBe(false);
});

test('the first run keeps a config that appeared meanwhile', async () => {
  const project = new Project();
  const user = await start(project).sees('Which providers');
  project.threeStages();
  await user.press(' ', KEY.enter).sees('alpha → beta → gamma');
  expect(project.stages).toHaveLength(3);
});
