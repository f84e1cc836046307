import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { createSupervisor, shellCommand } from '../../src/internal.js';
import { fixture, isAlive, node, setUp, until } from '../harness.js';

const { run, capture, file, request } = setUp();

/** Aborts at the first output, which in every fixture is a pid. */
async function abortWhenReady(command: string[]) {
  const controller = new AbortController();
  let output = '';
  const result = await run(command, {
    signal: controller.signal,
    onOutput(_stream, chunk) {
      output += chunk;
      controller.abort();
    },
  });
  return { result, output, pid: parseInt(output) };
}

test('a timeout ends the process', async () => {
  const result = await run(fixture('forever'), { timeoutSeconds: 0.05 });
  expect(result).toMatchObject({ ending: 'timed_out', exitCode: 124 });
});

test('a timeout too long for one timer does not fire early', async () => {
  const options = { timeoutSeconds: 1e7, idleTimeoutSeconds: Infinity };
  expect(await run(node('setTimeout(() => {}, 50)'), options)).toMatchObject({ ending: 'exited' });
});

test('the idle timeout counts silence only', async () => {
  const chatter =
    'for n in 1 2 3 4 5 6 7 8 9 0; do printf $n; /bin/sleep 0.25; done; /bin/sleep 60';
  const result = await capture(shellCommand(chatter), { idleTimeoutSeconds: 2 });
  expect(result).toMatchObject({ ending: 'idle', exitCode: 124, stdoutBytes: 10 });
});

test('a process is asked once, and then forced', async () => {
  const { result, output, pid } = await abortWhenReady(fixture('ignores-sigterm'));
  expect(result).toMatchObject({ ending: 'aborted', exitCode: 143 });
  expect(output).toBe(`${pid}\nasked\n`);
  expect(isAlive(pid)).toBe(false);
});

test('the first cause wins, and a clean exit does not make it a success', async () => {
  const controller = new AbortController();
  const result = await run(shellCommand('trap "echo bye; exit 0" TERM; /bin/sleep 60 & wait'), {
    timeoutSeconds: 0.3,
    signal: controller.signal,
    onOutput: () => controller.abort(),
  });
  expect(result).toMatchObject({ ending: 'timed_out', exitCode: 124 });
});

test('a signal ends even a process that would outlive the router', async () => {
  const controller = new AbortController();
  const options = { runsToEnd: true, signal: controller.signal };
  const result = run(shellCommand(': > began; /bin/sleep 60'), options);
  await until(() => existsSync(file('began')));
  controller.abort();
  expect(await result).toMatchObject({ ending: 'aborted', exitCode: 143 });
});

const CHILDREN = ['plain', 'bare', ...(process.platform === 'linux' ? ['session'] : [])];

test.each(CHILDREN)('an abort reaches a %s child', async (kind) => {
  const { pid } = await abortWhenReady(fixture('leaves-a-child', kind, 'stay'));
  expect(pid).toBeGreaterThan(0);
  expect(isAlive(pid)).toBe(false);
});

test.each(CHILDREN)('a %s child that holds the pipe is ended after the exit', async (kind) => {
  const result = await capture(fixture('leaves-a-child', kind));
  expect(result).toMatchObject({ ending: 'exited', exitCode: 0 });
  expect(Number(result.stdout)).toBeGreaterThan(0);
  expect(isAlive(Number(result.stdout))).toBe(false);
});

test('an abort reaches a child with neither the group nor the marker, through its parent', async () => {
  const { pid } = await abortWhenReady(fixture('leaves-a-child', 'session', 'bare', 'stay'));
  expect(pid).toBeGreaterThan(0);
  expect(isAlive(pid)).toBe(false);
});

test('even a child that cannot be found does not hold up the result', async () => {
  const result = await capture(fixture('leaves-a-child', 'session', 'bare'));
  const pid = Number(result.stdout);
  expect(isAlive(pid)).toBe(true);
  process.kill(pid);
});

test('ending one process spares its neighbours, here and under another supervisor', async () => {
  const other = createSupervisor();
  const controller = new AbortController();
  const pids: number[] = [];
  const options = { signal: controller.signal, onOutput: (_, chunk) => pids.push(Number(chunk)) };
  const neighbours = [
    run(fixture('forever'), options),
    other.run(request(fixture('forever'), options)),
  ];
  await until(() => pids.length === 2);

  await abortWhenReady(fixture('forever'));
  expect(pids.map(isAlive)).toEqual([true, true]);

  controller.abort();
  await Promise.all(neighbours);
  other.close();
});
