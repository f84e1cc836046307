import { expect, test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { Project } from '../support/project.js';
import { KEY } from '../support/user.js';

const HAND_WRITTEN = `tools:
  deep:
    provider: claude
    model: opus   # the good one
    command:
      - claude
      - --verbose   # mine
      - --model
      - opus
      - "{prompt}"
`;

async function handWritten() {
  const project = new Project();
  project.write(project.userConfig, HAND_WRITTEN);
  return { project, user: await start(project).opens('Model Config') };
}

test("E edits a hand-written command's flags, and keeps the user's; Enter does not edit", async () => {
  const { project, user } = await handWritten();
  await user.press(KEY.enter).sees('Press e to edit deep');
  await user.press('E', KEY.enter).sees(/❯ opus +current/);
  await user.press('j', KEY.enter, 'j', KEY.enter).sees(/❯ deep +claude +sonnet +low/);
  expect(project.read(project.userConfig)).toBe(
    `${HAND_WRITTEN.replaceAll('opus', 'sonnet').replace('- claude\n', '- claude\n      - --effort\n      - low\n')}    effort: low\n`,
  );
});

test('Esc at the last picker changes nothing', async () => {
  const { project, user } = await handWritten();
  await user.press('e', KEY.enter, 'j', KEY.enter).sees('› Effort');
  await user.escapeTo('e edit');
  expect(project.read(project.userConfig)).toBe(HAND_WRITTEN);
});

test('another provider replaces the command, and says so', async () => {
  const { project, user } = await handWritten();
  await user.press('e', 'j', KEY.enter, KEY.enter, KEY.enter).sees('were for the old provider');
  expect(project.saved.tools).toEqual({ deep: { provider: 'codex' } });
});

test.each([{ acp: ['my-agent', '--acp'] }, { provider: 'droid' }])(
  'editing %j keeps its agent',
  async (tool) => {
    const project = new Project().configure({ mine: { ...tool, model: 'm' } }, [{ id: 'one' }]);
    const user = await start(project).opens('Model Config');
    await user.press('e', KEY.enter).sees(/❯ m +current/);
    await user.press(KEY.enter).sees('› Effort');
    await user.press(KEY.enter).sees('e edit');
    expect(project.saved.tools).toEqual({ mine: { ...tool, model: 'm' } });
  },
);

test('the model picker works while the CLI is silent, and takes in its list when it comes', async () => {
  const project = new Project().configure({}, [{ id: 'one' }]);
  const catalog = {
    models: ['brand-new', 'gpt-5.5'].map((slug) => ({ slug, visibility: 'list' })),
  };
  project.agent(
    'codex',
    `await gate('answer'); console.log(JSON.stringify(${JSON.stringify(catalog)}))`,
  );
  const user = await start(project).opens('Model Config');
  await user.press('a', KEY.enter, KEY.end, 'k').sees(/asking codex…[^]*❯ gpt-5.5/);
  project.open('answer');
  await user.sees(/listed by codex[^]*brand-new\s+❯ gpt-5.5/);
  await user.press('k', KEY.enter, KEY.enter, KEY.enter).sees('Added codex-brand-new');
  expect(project.saved.tools).toEqual({
    'codex-brand-new': { provider: 'codex', model: 'brand-new' },
  });
});

test('a model can be typed, but not one that would be a flag', async () => {
  const project = new Project().configure(
    { local: { command: ['ollama', 'run', 'llama3', '{prompt}'], model: 'llama3' } },
    [{ id: 'one' }],
  );
  const user = await start(project).opens('Model Config');
  await user
    .press('e', KEY.enter, KEY.end, KEY.enter, KEY.home, '-', KEY.enter)
    .sees('does not start with a dash');
  await user.press(KEY.home, KEY.delete, KEY.end, '.1', KEY.enter, KEY.enter).sees('Updated local');
  expect(project.saved.tools.local).toEqual({
    command: ['ollama', 'run', 'llama3.1', '{prompt}'],
    model: 'llama3.1',
  });
});

test('a built-in tool cannot be given another provider', async () => {
  const project = new Project().configure({ 'generic-coder': { timeout_seconds: 5 } }, [
    { id: 'one' },
  ]);
  const user = await start(project).opens('Model Config');
  await user.press('e', 'j', KEY.enter, KEY.enter, KEY.enter).sees('generic-coder is built in');
  expect(project.saved.tools).toEqual({ 'generic-coder': { timeout_seconds: 5 } });
});

test('a command that is one string stays one', async () => {
  const command = `claude --append-system-prompt "it's mine" --model=opus {prompt}`;
  const project = new Project().configure({ deep: { command } }, [{ id: 'one' }]);
  const user = await start(project).opens('Model Config');
  await user
    .press('e', KEY.enter, 'j', KEY.enter, KEY.enter)
    .sees("it's mine --model=sonnet {prompt}");
  expect(project.saved.tools.deep.command).toEqual(expect.any(String));
});

test('clearing a model that the command has a placeholder for gives a warning', async () => {
  const project = new Project();
  project.write(project.userConfig, HAND_WRITTEN.replace('- opus', '- "{model}"'));
  const user = await start(project).opens('Model Config');
  await user.press('e', KEY.enter).sees(/❯ opus +current/);
  await user.press('k', 'k', KEY.enter, KEY.enter).sees('{model}, which is now empty');
  expect(project.saved.tools.deep.model).toBeUndefined();
});
