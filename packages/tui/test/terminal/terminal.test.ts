import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import pty from '@lydell/node-pty';
import { CLI } from '../../../../scripts/scratch-project.mjs';
import { isAlive, Project } from '../support/project.js';
import { KEY, paste, User } from '../support/user.js';

/**
 * Runs the TUI under a shell, which prints the terminal's settings before it and after it. The shell
 * then stays, since node-pty may drop the last output of a process that exits at once.
 */
function spawn(project: Project, env: object = {}) {
  const script =
    '/bin/stty -g; /bin/sh -c \'echo $$ > pid; exec "$0" "$1"\' "$0" "$1"; echo "exit $?"; /bin/stty -g; echo over; exec /bin/sleep 600';
  return inTerminal(project, ['-c', script, process.execPath, CLI], env);
}

function inTerminal(project: Project, shellArguments: string[], env: object) {
  const size = { cols: 100, rows: 30 };
  const child = pty.spawn('/bin/sh', shellArguments, {
    ...size,
    name: 'xterm-256color',
    cwd: project.cwd,
    env: { ...project.env, ...env },
  });
  const user = new User((keys) => child.write(keys), size);
  child.onData((data) => user.receive(data));
  const ended = new Promise((resolve) => child.onExit(resolve));
  project.onRemoval(() => (child.kill(), ended));
  const pid = () => Number(project.read('pid'));
  return Object.assign(user, { child, pid });
}

async function expectRestored(user: User, code: number) {
  await user.sees(new RegExp(`exit ${code}\n.*\nover`));
  const settings = user.lines.filter((line) => /^[\w=:]{30,}$/.test(line));
  expect(settings).toEqual([settings[0], settings[0]]);
  expect(user.emulator.buffer.active.type).toBe('normal');
  expect(user.emulator.modes.bracketedPasteMode).toBe(false);
  expect(user.raw.lastIndexOf('\x1b[?25h')).toBeGreaterThan(user.raw.lastIndexOf('\x1b[?25l'));
}

test.each([
  ['q', 0, (user) => user.press('q')],
  ['Ctrl+C', 130, (user) => user.press(KEY.ctrlC)],
  ['SIGTERM', 143, (user) => process.kill(user.pid(), 'SIGTERM')],
  ['process.exit', 9, (user) => process.kill(user.pid(), 'SIGUSR2')],
])('%s restores the terminal', async (_, code, leave) => {
  const project = new Project().threeStages();
  project.write('exit.cjs', `process.on('SIGUSR2', () => process.exit(9))`);
  const user = await spawn(project, { NODE_OPTIONS: '--require ./exit.cjs' }).opens('Workflow');
  expect(user.emulator.modes.bracketedPasteMode).toBe(true);
  leave(user);
  await expectRestored(user, code);
});

function endless() {
  const project = new Project();
  const a = project.agent('a', `console.log('started'); await gate('never')`);
  return project.configure({ a }, [{ id: 'work', tool: 'a' }]);
}

test('Ctrl+C ends the agent before it exits', async () => {
  const project = endless();
  const user = await spawn(project).runs('go');
  await user.sees('work │ started');
  await expectRestored(user.press(KEY.ctrlC), 130);
  expect(isAlive(project.calls[0].pid)).toBe(false);
});

test('closing the terminal ends the agent, and the run is recorded as interrupted', async () => {
  const project = endless();
  const user = await spawn(project).runs('go');
  await user.sees('work │ started');
  user.child.destroy();
  const [id] = fs.readdirSync(path.join(project.cwd, '.cli-router/runs'));
  await user.until(() =>
    project.read(`.cli-router/runs/${id}/run.yaml`).includes('status: interrupted'),
  );
  expect(isAlive(project.calls[0].pid)).toBe(false);
});

/** Starts the TUI from an interactive shell, under a wrapper that waits for it as npm does. */
async function asJob(project: Project) {
  project.write('tui', `echo $$ > pid; exec '${process.execPath}' '${CLI}'`);
  const user = inTerminal(project, ['-i'], { PS1: 'shell> ' });
  await user.sees('shell>');
  return user.press('/bin/sh -c \'/bin/sh tui; echo "exit $?"\'', KEY.enter);
}

test('Ctrl+Z gives the shell its terminal, and fg brings back the screen at its new size', async () => {
  const user = await (await asJob(new Project().threeStages())).opens('Prompt');
  await user.press('half typed', KEY.ctrlZ).sees(/Stopped.*\nshell>/);
  expect(user.emulator.buffer.active.type).toBe('normal');
  expect(user.emulator.modes.bracketedPasteMode).toBe(false);
  user.emulator.resize(60, 20);
  user.child.resize(60, 20);
  await user.press('echo $((6 * 7))', KEY.enter).sees(/7\)\)\n42/);
  await user.press('fg', KEY.enter).sees(/ ─{58}\n[^]*half typed/);
  expect(user.emulator.modes.bracketedPasteMode).toBe(true);
  await user.press(' and more').sees('│ half typed and more');
  await user.press(KEY.ctrlC).sees('exit 130');
});

test('a run that was suspended goes on after fg', async () => {
  const project = endless();
  const user = await (await asJob(project)).runs('go');
  await user.sees('work │ started');
  await user.press(KEY.ctrlZ).sees(/Stopped.*\nshell>/);
  project.open('never');
  await user.press('fg', KEY.enter).sees('Run succeeded');
  expect(project.calls).toHaveLength(1);
  await user.press('q').sees('exit 0');
});

test('SIGTSTP restores the terminal too, and SIGCONT takes it again', async () => {
  const user = await (await asJob(new Project().threeStages())).opens('Workflow');
  process.kill(user.pid(), 'SIGTSTP');
  await user.until(() => user.emulator.buffer.active.type === 'normal');
  await user.until(() => process.kill(user.pid(), 'SIGCONT') && user.screen.includes('alpha'));
  await user.press('j').sees(/❯ ☑ +beta/);
  await user.press('q').sees('exit 0');
});

test('a resize redraws for the new size, however small', async () => {
  const user = await spawn(new Project().threeStages()).opens('Workflow');
  const resize = (cols: number, rows: number) => {
    user.emulator.resize(cols, rows);
    user.child.resize(cols, rows);
  };
  resize(6, 3);
  await user.sees(/^.*\n ────\n/);
  resize(60, 12);
  await user.sees(/^ CLI-Router › Workflow.*\n ─{58}\n[^]*❯ ☑ +alpha[^]*\? keys$/);
});

test("Inquirer's own prompt keeps its text through a pasted line break, Ctrl+D and a resize", async () => {
  const user = await spawn(new Project().threeStages()).opens('Model Config');
  await user
    .press('a', KEY.enter, KEY.end, KEY.enter, '\x15', KEY.ctrlD, paste('one\ntwo'))
    .sees(/│ +one two/);
  user.emulator.resize(60, 12);
  user.child.resize(60, 12);
  await user.sees(/ ─{58}\n[^]*│ +one two/);
  await user.press('!').sees('one two!');
  await user.press(KEY.ctrlC).sees('exit 130');
});

test.each([
  [{}, true],
  [{ NO_COLOR: '1' }, false],
])('with %j, colour is %s', async (env, hasColour) => {
  const user = await spawn(new Project().threeStages(), env).opens('Workflow');
  expect(/\[\d+m/.test(user.raw)).toBe(hasColour);
});

test('the plan can be edited in $EDITOR, which gets the keyboard', async () => {
  const project = new Project();
  project.agent(
    'edit',
    `console.log('editing'); fs.writeFileSync(process.argv[3], String(await new Promise((resolve) => process.stdin.once('data', resolve)))); process.exit()`,
  );
  project.configure({ a: project.agent('a'), b: project.agent('b') }, [
    { id: 'planner', tool: 'a', output_file: 'my $plan.md' },
    { id: 'coder', tool: 'b', approve: true, input_template: '{previous_output}' },
  ]);
  const user = await spawn(project, { EDITOR: 'edit --wait' }).runs('go');
  await user.sees('Go on to coder');
  await user.press('e').sees('editing');
  await user.press('A better plan', KEY.enter).sees(/Go on to coder[^]*A better plan/);
  await user.press('y').sees('Run succeeded');
  expect(project.calls.at(-1).args[0]).toContain('A better plan');
  await expectRestored(user.press('q'), 0);
});

test('a backlog that it starts outlives its terminal', async () => {
  const project = endless();
  project.write('TODO.md', '- [ ] One\n');
  project.commitAll();
  project.onRemoval(() => project.run(['stop']));
  const user = await spawn(project).opens('Backlog');
  await user.press(KEY.enter, KEY.enter, KEY.enter).sees(/one · work: a.*started/);
  const pid = user.pid();
  user.child.destroy();
  await user.until(() => !isAlive(pid));
  expect(isAlive(project.calls[0].pid)).toBe(true);
});
