import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { createRedactor, shellCommand } from '../../src/internal.js';
import { fixture, isAlive, node, setUp, until } from '../harness.js';

const { run, capture, file } = setUp();
const both = (name: string) => ({ stdout: file(name), stderr: file(name) });

test('files get the exact bytes, after what they hold', async () => {
  const files = { stdout: file('exact.out'), stderr: file('exact.err') };
  writeFileSync(files.stdout, '>');
  await run(node('process.stdout.write(Buffer.from("0d0aff00fe", "hex"))'), { files });
  expect(readFileSync(files.stdout, 'hex')).toBe('3e0d0aff00fe');
  expect(readFileSync(files.stderr)).toHaveLength(0);
});

test('the two streams can share a file', async () => {
  await run(shellCommand('echo a; echo b >&2'), { files: both('shared') });
  expect(readFileSync(file('shared'), 'utf8').split('\n').sort()).toEqual(['', 'a', 'b']);
});

test('a script can write to its streams by name, time after time', async () => {
  for (const word of ['one', 'two']) {
    const script = `echo ${word} > /dev/stdout; echo again > /dev/stdout; echo ${word} > /dev/stderr`;
    const { stdout, stderr } = await capture(shellCommand(script));
    expect([String(stdout), String(stderr)]).toEqual([`${word}\nagain\n`, `${word}\n`]);
  }
});

test('output is on disk while the process still runs', async () => {
  const controller = new AbortController();
  const result = run(fixture('forever'), { files: both('live'), signal: controller.signal });
  await until(() => readFileSync(file('live'), 'utf8'));
  expect(isAlive(Number(readFileSync(file('live'), 'utf8')))).toBe(true);
  controller.abort();
  await result;
});

test('all of a large output arrives', async () => {
  const { stdout } = await capture(node('process.stdout.write(Buffer.alloc(20e6, "abc"))'));
  expect(stdout.equals(Buffer.alloc(20e6, 'abc'))).toBe(true);
});

test('the file and the listener both get redacted output, down to the last held byte', async () => {
  let heard = '';
  const result = await run(shellCommand('printf "a sec"; printf "ret b sec"'), {
    files: both('redacted'),
    redactor: createRedactor([{ name: 'KEY', value: 'secret' }]),
    onOutput: (_stream, chunk) => (heard += chunk),
  });
  expect(heard).toBe('a [REDACTED:KEY] b sec');
  expect(readFileSync(file('redacted'), 'utf8')).toBe(heard);
  expect(result.stdoutBytes).toBe(heard.length);
});

test('nothing starts if its output has nowhere to go', async () => {
  const result = await run(shellCommand(': > started'), { files: both('no/folder') });
  expect(result).toMatchObject({ ending: 'write_failed', exitCode: 2 });
  expect(existsSync(file('started'))).toBe(false);
});

(existsSync('/dev/full') ? test : test.skip)('a full disk ends the process', async () => {
  let pid = 0;
  const result = await run(fixture('forever'), {
    files: { stdout: '/dev/full', stderr: '/dev/full' },
    onOutput: (_stream, chunk) => (pid = Number(chunk)),
  });
  expect(result).toMatchObject({ ending: 'write_failed', detail: expect.stringMatching('ENOSPC') });
  expect(isAlive(pid)).toBe(false);
});

test("a listener's error ends the process, and is then rethrown", async () => {
  let pid = 0;
  const result = run(fixture('forever'), {
    onOutput(_stream, chunk) {
      pid = Number(chunk);
      throw new Error('from the listener');
    },
  });
  await expect(result).rejects.toThrow('from the listener');
  expect(isAlive(pid)).toBe(false);
});
