import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { processIdentity } from '../../src/internal.js';
import { until } from '../harness.js';

test('is steady while a process runs, and gone when it has ended', async () => {
  const child = spawn('/bin/sleep', ['60'], { env: {} });
  const identity = processIdentity(child.pid!);
  expect(identity).toEqual(expect.any(String));
  expect(processIdentity(child.pid!)).toBe(identity);
  expect(processIdentity(process.pid)).not.toBe(identity);
  child.kill();
  await once(child, 'exit');
  expect(processIdentity(child.pid!)).toBeUndefined();
});

test('a zombie has none', async () => {
  const script = '/bin/sleep 0.3 & echo $!; exec /bin/sleep 60';
  const parent = spawn('/bin/sh', ['-c', script], { env: {} });
  const zombie = Number(await once(parent.stdout, 'data'));
  await until(() => processIdentity(zombie) === undefined);
  expect(process.kill(zombie, 0)).toBe(true);
  parent.kill();
});

test.each([0, -1, 1.5, NaN])('%d is no pid', (pid) => {
  expect(processIdentity(pid)).toBeUndefined();
});
