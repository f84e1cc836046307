import { expect, test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { Project } from '../support/project.js';
import { KEY, paste } from '../support/user.js';

async function editing(project = new Project().threeStages()) {
  const user = await start(project).opens('Stage configuration');
  await user.press(KEY.enter).sees('[previous stage output]');
  const saves = async (...keys: string[]) => {
    await user.press(...keys, KEY.ctrlD, KEY.enter).sees('Updated alpha');
    return project.stages[0].input_template;
  };
  return { project, user, saves };
}

test('the editor opens at the end of the text, and saves variables as placeholders', async () => {
  const { saves } = await editing();
  expect(await saves(KEY.enter, 'See [plan file], q b ?', KEY.enter)).toBe(
    '{user_prompt}\nSee {plan_path}, q b ?\n',
  );
});

test('arrows, Home, End, Backspace and Delete move by whole characters', async () => {
  const { saves } = await editing();
  const { enter, left, right, up, home, end, backspace } = KEY;
  expect(
    await saves(
      enter,
      '日本👨‍👩‍👧語e\u0301',
      backspace,
      left,
      backspace,
      home,
      KEY.delete,
      right,
      '!',
      up,
      end,
      '.',
    ),
  ).toBe('{user_prompt}.\n本!語');
});

test('the cursor stands after wide characters, and keeps its column from line to line', async () => {
  const { user } = await editing();
  await user.press(KEY.enter, '日本語').sees('│ 日本語');
  const cursor = user.emulator.buffer.active;
  expect([cursor.cursorX, cursor.cursorY]).toEqual([9, 4]);
  await user.press(KEY.up, '^').sees('[user ^prompt]');
});

test('a long prompt scrolls, and the legend stays', async () => {
  const { user } = await editing();
  await user
    .press(paste(Array.from({ length: 200 }, (_, n) => `line ${n}`).join('\r')))
    .sees('line 199');
  expect(user.screen).toMatch(/↑ line[^]*\[plan file\]/);
});

test('an unknown variable is refused, and the text is kept', async () => {
  const { user, saves } = await editing();
  await user.press(' [plan fil]', KEY.ctrlD).sees('Unknown variable [plan fil]');
  expect(await saves(KEY.left, 'e')).toBe('{user_prompt} {plan_path}');
});

test('Esc in the editor or in the picker after it changes nothing', async () => {
  const { project, user } = await editing();
  const before = project.read(project.userConfig);
  await user.press('changed').sees('changed');
  await user.escapeTo('x remove');
  await user.press(KEY.enter, 'again', KEY.ctrlD).sees('alpha › Model Config');
  await user.escapeTo('x remove');
  expect(project.read(project.userConfig)).toBe(before);
});

test("another model config replaces the stage's pins, under the key that it used", async () => {
  const project = new Project();
  project.configure({ b: project.agent('b') }, [{ id: 'alpha', cli: 'claude', model: 'opus' }]);
  const user = await start(project).opens('Stage configuration');
  await user.press('m').sees('❯ claude');
  await user.press('k', KEY.enter).sees('Updated alpha');
  expect(project.stages).toEqual([{ id: 'alpha', cli: 'b' }]);
});

test('A adds a stage after the current one, with an id that is free', async () => {
  const project = new Project().threeStages();
  const user = await start(project).opens('Stage configuration');
  await user.press('A', 'beta', KEY.enter).sees("'beta' is taken");
  await user
    .press('2', KEY.enter, 'Lint [all stage outputs]', KEY.ctrlD, 'j', KEY.enter)
    .sees('❯ beta2');
  expect(project.stages[1]).toEqual({
    id: 'beta2',
    tool: 'b',
    input_template: 'Lint {all_stage_outputs}',
  });
});
