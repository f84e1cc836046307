import { expect, test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { isAlive, Project } from '../support/project.js';
import { KEY } from '../support/user.js';

/** One edit stage with a check, in a repository. */
function coding(script: string, stage: object = {}) {
  const project = new Project();
  project.write('a.test.js', 'old\n');
  project.commitAll();
  const a = project.agent('a', `const prompt = process.argv[2]; ${script}`);
  const stages = [{ id: 'coder', tool: 'a', checks: ['true'], ...stage }];
  return project.configure({ a }, stages, { extends: 'recommended' });
}

const WRITES = `fs.appendFileSync('out', prompt.includes('more') ? 'second\\n' : 'first\\n'); console.log('Done.')`;
const ASKS = `if (prompt.includes('SQLite')) fs.writeFileSync('out', ''); else console.log('QUESTION: Which database?')`;

test('the summary leads with the outcome and the cautions, and has the diff in colour', async () => {
  const project = coding(`fs.writeFileSync('a.test.js', 'new \\x1b]0;x\\x07\\n')`);
  const user = await start(project).runs('go');
  await user.sees(/Unverified: .*[^]*caution +.*a\.test\.js[^]*files +a\.test\.js \(\+1 -1\)/);
  await user.press('d').sees(/a\.test\.js \(edited, \+1 -1\)\n @@.*\n -old\n \+new/);
  expect(user.raw).toContain('\x1b[31m-old');
  expect(user.raw).not.toContain('\x1b]0;');
});

test('a run that changed nothing is not called a success', async () => {
  const user = await (await start(coding('')).runs('go')).sees('No change:');
  expect(user.screen).not.toMatch(/succeeded|undo/);
});

test('a question is asked at once; unanswered, it leads the menu', async () => {
  const project = coding(ASKS);
  const first = await (await start(project).runs('go')).sees(/Which database\?[^]*Your answer/);
  await first.escapeTo(/Needs your answer[^]*r answer/);
  await first.press('q').exit;

  const user = await start(project).sees(/❯ ! go +Run: needs your answer[^]*Which database/);
  await user.press(KEY.enter).sees('r answer');
  await user.press('r').sees('Your answer');
  await user.press('SQLite', KEY.enter).sees('Verified');
  expect(project.calls).toHaveLength(2);
});

test('Ctrl+C at a question ends the TUI', async () => {
  const user = await (await start(coding(ASKS)).runs('go')).sees('Your answer');
  expect(await user.press(KEY.ctrlC).exit).toBe(130);
});

test('a run is continued from its summary, and undone from Runs after a typed yes', async () => {
  const project = coding(WRITES);
  const user = await (await start(project).runs('go')).sees('c continue');
  await user.press('c', 'more', KEY.enter).until(() => project.calls.length === 2);
  await user.sees('Verified');
  expect(project.read('out')).toBe('first\nsecond\n');
  await user.press('b').opens('Runs');
  await user.press('u').sees(/files +out[^]*\(y\/N\)/);
  await user.press(KEY.enter).sees('✓ verified');
  expect(project.read('out')).toBe('first\nsecond\n');
  await user.press('u').sees('(y/N)');
  await user.press('y', KEY.enter).sees('Undone');
  expect(project.read('out')).toBe('first\n');

  project.write('out', 'mine\n');
  await user.press('j', 'u').sees(/Nothing has changed[^]*\n +out/);
});

test('a --worktree run leads the menu until it is merged', async () => {
  const project = coding(WRITES);
  await project.run(['run', '--worktree', 'go']);
  const user = await start(project).sees(/❯ ! go +Run: ready to merge/);
  await user.press(KEY.enter).sees('m merge');
  await user.press('m', 'y', KEY.enter).sees('Merged 1 commit into main');
  await user.press('b').sees('❯ Prompt');
  expect(project.read('out')).toBe('first\n');
});

test('it attaches to a detached run, leaves it running on quit, and can stop it', async () => {
  const project = coding(`console.log('reading files'); await gate('never')`);
  project.onRemoval(() => project.run(['stop']));
  await project.run(['run', '--detach', 'go']);
  for (const [key, code] of [
    ['q', 0],
    [KEY.ctrlC, 130],
  ]) {
    const user = await start(project).sees(/❯ ● go +Run: running/);
    await user.press(KEY.enter).sees(/running +coder +a .*reading files/);
    expect([await user.press(key).exit, isAlive(project.calls[0].pid)]).toEqual([code, true]);
    await user.sees(/The run .* goes on/);
  }
  const user = await start(project).sees('Run: running');
  await user.press(KEY.enter).sees('s stop');
  await user.press('s', 'y', KEY.enter).sees(/interrupted[^]*r resume/);
  expect(isAlive(project.calls[0].pid)).toBe(false);
});
