import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { start } from '../support/in-process.js';
import { isAlive, Project } from '../support/project.js';
import { KEY } from '../support/user.js';

const TASKS = {
  One: "put('one')",
  Two: "put('two')",
  Asks: "prompt.includes('SQL' + 'ite') ? put('db') : console.log('QUESTION: Which database?')",
  Flaky: "put(isOpen('mended') ? 'flaky' : 'bad')",
  Slow: "console.log('thinking hard'), gate('go').then(() => put('slow'))",
};

/** The agent runs the code in its task's text. */
function night(titles: (keyof typeof TASKS)[], file = 'TODO.md') {
  const project = new Project();
  project.write(
    file,
    titles.map((title) => `- [ ] ${title}\n  - \`<<${TASKS[title]}>>\`\n`).join(''),
  );
  project.commitAll();
  project.onRemoval(() => project.run(['stop']));
  const script = `const prompt = process.argv[2], put = (name) => fs.writeFileSync(name, 'new\\n');
    await eval(/<<(.*)>>/.exec(prompt)[1])`;
  const stage = { id: 'coder', tool: 'a', checks: ['! test -e bad || { echo BAD FILE; false; }'] };
  return project.configure({ a: project.agent('a', script) }, [stage]);
}

test('it starts the ticked tasks of a file that it finds, and they outlive it', async () => {
  const project = night(['Slow', 'One', 'Two'], 'specs/001-x/tasks.md');
  const user = await start(project).opens('Backlog');
  await user.sees(/❯ specs\/001-x\/tasks.md +3 open tasks/);
  await user.press(KEY.enter).sees(/❯ ☑ +Slow +a\n[^]*coder on a/);
  await user.press('j', ' ', KEY.enter, 'lots', KEY.enter).sees('Type an amount');
  await user
    .press('\x15', '5', KEY.enter)
    .sees(/slow · coder: a.*thinking hard[^]*● running +Slow/);
  expect(await user.press('q').exit).toBe(0);
  expect(isAlive(project.calls[0].pid)).toBe(true);
  const [live] = JSON.parse((await project.run(['status', '--json'])).stdout).live;
  expect(live.budget).toBe(5);

  const later = await start(project).sees(/❯ ● specs.* +Backlog: 1 running, 1 pending/);
  await later.press(KEY.enter).sees('s stop');
  await later.press(KEY.enter).sees(/running +coder +a/);
  project.open('go');
  await later.sees(/landed +Slow.*\n.*skipped +One.*\n.*landed +Two/);
});

(process.platform === 'linux' ? test : test.skip)(
  'where no sandbox works, it offers to go on without',
  async () => {
    const project = night(['One']);
    delete project.env.CLI_ROUTER_SANDBOX;
    fs.rmSync(`${project.env.PATH}/bwrap`, { force: true });
    project.install('bwrap', '#!/bin/sh\nexit 1\n');
    const user = await start(project).opens('Backlog');
    await user.press(KEY.enter).sees('☑  One');
    await user.press(KEY.enter, KEY.enter).sees('Go on without a sandbox?');
    await user.press('y', KEY.enter).sees(/landed +One/);
  },
);

test('a file that is named and refused keeps its name', async () => {
  const project = night(['One'], 'my list.txt');
  const user = await start(project).opens('Backlog');
  await user.press(KEY.enter, 'my list', KEY.enter).sees(/│ +my list\n[^]*no such file/);
  await user.press('.txt', KEY.enter).sees('☑  One');
  await user.escapeTo('my list.txt');
  expect([project.calls, project.exists('.cli-router/backlogs')]).toEqual([[], false]);
});

test('in the morning: read, answer, retry, and merge the ticked tasks', async () => {
  const project = night(['One', 'Two', 'Asks', 'Flaky']);
  await project.run(['backlog', 'TODO.md']);
  const user = await start(project).sees(/❯ ! TODO.md +Backlog: 1 to answer, 2 to merge, 1 failed/);
  await user
    .press(KEY.enter)
    .sees(/2 of 4 tasks landed[^]*❯ +\? needs an answer +Asks[^]*Which database/);
  await user.press('a', 'SQLite', KEY.enter).sees('› Start');
  await user.escapeTo('Press g to go on');
  await user.press('j').sees(/cause +BAD FILE/);
  project.open('mended');
  await user.press('r').sees(/☑ +Asks.*\n.*☑ +Flaky/);
  await user.press(KEY.enter, KEY.enter).sees(/4 of 4 tasks landed(?! so far)/);

  await user.press(KEY.home, 'd').sees(/one \(added, \+1 -0\)\n.*\n \+new/);
  await user.escapeTo('m merge');
  project.write('two', 'mine');
  await user.press('m', 'y', KEY.enter).sees(/Nothing has changed[^]*\n +two/);
  await user.press(KEY.enter, 'j', ' ').sees(/☐ +✓ landed +Two/);
  await user.press('m').sees('Merge 3 tasks');
  await user.press('y', KEY.enter).sees(/merged +One[^]*Merged 3 commits into main/);
  expect(project.read('TODO.md').match(/(?<=\[x\] )\w+/g)).toEqual(['One', 'Asks', 'Flaky']);
  expect(project.read('two')).toBe('mine');

  await user.press('x').sees(/1 commit not merged\n +Two/);
  await user.press('y', KEY.enter).sees(/git branch cli-router\/todo\S+ \w{10}/);
  await user.press('b').sees('❯ Prompt');
  expect(project.git('branch')).toBe('* main\n');
});

test('what has landed is merged while it runs, and it can be stopped', async () => {
  const project = night(['One', 'Slow']);
  await project.run(['backlog', 'TODO.md', '--detach']);
  const user = await start(project).sees('1 running, 1 to merge');
  await user.press(KEY.enter).sees('thinking hard');
  await user.press('m', 'y', KEY.enter).sees(/merged +One/);
  await user.press('s', 'j', KEY.enter).sees(/pending +Slow[^]*g go on/);
  expect([project.read('one'), isAlive(project.calls[1].pid)]).toEqual(['new\n', false]);
});

test('a task is sent back with its comments, another is dropped, and one is added', async () => {
  const project = night(['One', 'Two']);
  await project.run(['backlog', 'TODO.md']);
  project.agent('a', "fs.writeFileSync('one', 'mended\\n')");
  const user = await start(project).sees('2 to merge');
  await user.press(KEY.enter).sees(/❯ .*One/);
  await user.press('y').sees('These do: d diff, c continue, l comment, - drop');
  await user.press('l').sees(/one:1 +\+new/);
  await user.press(KEY.enter, 'NOT NEW', KEY.enter).sees('Choose a line');
  await user.escapeTo('m merge');
  await user.press('c').sees('one:1 NOT NEW');
  await user.press('BE BRIEF', KEY.enter).sees('has your words');
  await project.run(['wait']);
  expect(project.calls[2].args[0]).toMatch(/BE BRIEF[^]*In one, on line 1:[^]*NOT NEW/);

  await user.press('j', '-', 'y', KEY.enter).sees(/dropped +Two/);
  await user.press('t', 'Three', KEY.enter).sees(/pending +Three/);
});
