import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { runningProcesses } from '../../../../scripts/processes.mjs';
import { awaitLeftovers, shellCommand } from '../../src/internal.js';
import { bundleEngine, fixture, isAlive, node, setUp, until } from '../harness.js';

const { file, folder, env } = setUp();
const engine = file('engine.cjs');
const routerCommand = (request: object) => fixture('router', engine, JSON.stringify(request));

beforeAll(() => bundleEngine(engine));

/** Starts a router in a group of its own, and waits for it to print `count` lines. */
async function startRouter(request: object, count = 2) {
  const [program, ...args] = routerCommand(request);
  const router = spawn(program, args, { cwd: folder, env, detached: true });
  const closed = once(router, 'close');
  let output = '';
  router.stdout.on('data', (chunk) => (output += chunk));
  await until(() => output.split('\n').length > count);
  const lines = output.trim().split('\n');
  const kill = () => process.kill(-router.pid!, 'SIGKILL') && closed;
  return { router: router.pid, id: lines[0], pid: Number(lines.at(-1)), closed, kill };
}

test.each([
  ['an agent', fixture('forever')],
  ['an agent that ignores SIGTERM', shellCommand('trap "" TERM; echo $$; exec /bin/sleep 60')],
  ['an agent with no environment', ['/usr/bin/env', '-i', ...fixture('forever')]],
  ['a child in its own session', fixture('leaves-a-child', 'session', 'stay')],
])('%s ends when the router is killed', async (_name, command) => {
  const { pid, kill } = await startRouter({ command });
  expect(isAlive(pid)).toBe(true);
  await kill();
  await until(() => !isAlive(pid));
});

test('so it does when every process that names cli-router is killed too', async () => {
  const { router, pid, kill } = await startRouter({
    command: shellCommand('echo $$; exec /bin/sleep 60'),
  });
  const children = runningProcesses().filter(({ parent }) => parent === router);
  expect(children).toHaveLength(2);
  for (const child of children.filter(({ command }) => /cli-router/i.test(command)))
    process.kill(child.pid, 'SIGKILL');
  await kill();
  await until(() => !isAlive(pid));
});

test('so does one whose pid the router never got to register', async () => {
  const { pid, closed } = await startRouter({ command: ['/bin/sleep', '60'], diesAtSpawn: true });
  expect(await closed).toEqual([null, 'SIGKILL']);
  await until(() => !isAlive(pid));
});

test('so does the agent of a nested router that passes on no environment', async () => {
  const command = routerCommand({ command: fixture('forever'), env: {} });
  const { pid, kill } = await startRouter({ command }, 3);
  expect(isAlive(pid)).toBe(true);
  await kill();
  await until(() => !isAlive(pid));
});

test('awaitLeftovers returns only when the agents are gone', async () => {
  const { id, pid, kill } = await startRouter({
    command: fixture('leaves-a-child', 'bare', 'stay'),
  });
  await kill();
  await awaitLeftovers(id);
  expect(isAlive(pid)).toBe(false);
});

test('a runsToEnd process can go on printing, and awaitLeftovers waits for it', async () => {
  const script =
    ': > began; until [ -e go ]; do /bin/sleep 0.05; done; echo a; echo b >&2; echo whole > result';
  const { id, kill } = await startRouter({ command: shellCommand(script), runsToEnd: true }, 1);
  await until(() => existsSync(file('began')));
  await kill();
  const leftovers = awaitLeftovers(id);
  setTimeout(() => writeFileSync(file('go'), ''), 200);
  await leftovers;
  expect(readFileSync(file('result'), 'utf8')).toBe('whole\n');
});

test("the watchdog keeps neither the router's event loop nor its pipes", async () => {
  const { closed } = await startRouter({ command: node('console.log(0)') });
  expect(await closed).toEqual([0, null]);
});
