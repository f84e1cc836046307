import fs from 'node:fs';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { afterEach, expect, test } from '@jest/globals';
import { CLI } from '../../../../scripts/scratch-project.mjs';
import { FOREVER, isAlive, p, until } from '../../../../test/support/project.js';

const children = [];
afterEach(() => children.splice(0).forEach((child) => child.kill()));

function open(args, env = {}) {
  const size = { cols: 80, rows: 40 };
  const screen = new xterm.Terminal({ ...size, allowProposedApi: true });
  const child = pty.spawn(process.execPath, [CLI, ...args], {
    ...size,
    name: 'xterm-256color',
    cwd: p.cwd,
    env: { ...p.env, ...env },
  });
  children.push(child);
  let raw = '';
  child.onData((data) => {
    raw += data;
    screen.write(data);
  });
  const text = () =>
    Array.from({ length: size.rows }, (_, row) =>
      screen.buffer.active.getLine(row).translateToString(true),
    ).join('\n');
  return {
    text,
    raw: () => raw,
    type: (keys) => child.write(keys),
    sees: (pattern) =>
      until(() => pattern.test(text())).catch(() => expect(text()).toMatch(pattern)),
    hangUp: () => child.destroy(),
    ended: new Promise((resolve) => child.onExit(({ exitCode }) => resolve(exitCode))),
  };
}

test('live lines show parallel stages with their activity, and leave no trace', async () => {
  const tools = Object.fromEntries(
    ['a', 'b'].map((name) => [
      name,
      p.agent(name, { err: `${name} reads ${'語'.repeat(90)}\n`, until: 'go' }),
    ]),
  );
  p.configure(
    tools,
    ['a', 'b'].map((tool) => ({ id: `s${tool}`, tool, depends_on: [] })),
  );
  p.commitAll();
  const terminal = open(['run', 'x'], { NO_COLOR: '1' });
  await terminal.sees(/sa · a · [\d.]+s · a reads.*\n. sb · b · [\d.]+s · b reads/);
  p.open('go');
  await terminal.sees(/exit_code: 0/);
  expect(terminal.text()).not.toContain('reads');
  expect(terminal.raw()).not.toMatch(/\[\d+m/);
  await terminal.ended;

  const shown = open(['runs', 'show', 'latest']);
  await shown.sees(/timeline:\n +s. \(.\) +█+/);
  expect(await shown.ended).toBe(0);
});

test('Ctrl+C ends the agent', async () => {
  p.oneStage({ acts: [FOREVER] });
  const terminal = open(['run', 'x']);
  await until(() => p.order);
  terminal.type('\x03');
  expect([await terminal.ended, isAlive(p.calls()[0].pid)]).toEqual([130, false]);
});

test('a terminal that is closed ends the agent, and the router exits in good order', async () => {
  p.oneStage({ acts: [FOREVER] });
  const terminal = open(['run', 'x']);
  await until(() => p.order);
  terminal.hangUp();
  expect([await terminal.ended, p.manifest.status, isAlive(p.calls()[0].pid)]).toEqual([
    129,
    'interrupted',
    false,
  ]);
});

function needsApproval() {
  p.configure(p.agents('a', 'b'), [
    { id: 'planner', tool: 'a', output_file: 'my $plan.md' },
    { id: 'coder', tool: 'b', approve: true, input_template: '{previous_output}' },
  ]);
  p.install('edit', '#!/bin/sh\necho "edited with $1" > "$2"\n');
  return open(['run', 'x'], { EDITOR: 'edit --wait' });
}

test('approval shows the plan, and can edit it first', async () => {
  const terminal = needsApproval();
  await terminal.sees(/a answer\n\n\? Run 'coder'\?/);
  terminal.type('\r');
  await terminal.sees(/Type y, e or n/);
  terminal.type('e\r');
  await terminal.sees(/edited with --wait\n\n\? Run 'coder'\?/);
  terminal.type('y\r');
  expect([await terminal.ended, p.prompts('b')]).toEqual([0, ['edited with --wait\n']]);
});

test.each([
  ['n\r', 75],
  ['\x04', 75],
  ['\x03', 130],
])('approval answered with %j exits %i', async (keys, code) => {
  const terminal = needsApproval();
  await terminal.sees(/Run 'coder'\?/);
  terminal.type(keys);
  expect([await terminal.ended, p.order]).toEqual([code, 'a']);
});

test('a terminal that is closed at an approval ends the run in good order', async () => {
  const terminal = needsApproval();
  await terminal.sees(/Run 'coder'\?/);
  terminal.hangUp();
  expect([await terminal.ended, p.order, p.manifest.status]).toEqual([129, 'a', 'interrupted']);
});

(process.platform === 'linux' ? test : test.skip)(
  'offers to go on without a sandbox, and to remember that',
  async () => {
    fs.rmSync(`${p.env.PATH}/bwrap`, { force: true });
    p.oneStage({ acts: [{ write: { made: '' } }] });
    p.write('TODO.md', '- [ ] One\n');
    p.commitAll();
    const terminal = open(['backlog', 'TODO.md'], { CLI_ROUTER_SANDBOX: '' });
    await terminal.sees(/none works here: bubblewrap[^]*Go on without a sandbox/);
    terminal.type('y\r');
    await terminal.sees(/Remember that/);
    terminal.type('y\r');
    expect(await terminal.ended).toBe(0);
    expect(p.read(`${p.env.HOME}/.cli-router/config.yaml`)).toMatch(/sandbox:\n +mode: '?off/);
  },
);
