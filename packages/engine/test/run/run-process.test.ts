import { existsSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { shellCommand } from '../../src/internal.js';
import { node, setUp } from '../harness.js';

const { capture, run, file, folder } = setUp();
const ECHO_STDIN = node('process.stdin.pipe(process.stdout)');

test('reports the exit code and both streams', async () => {
  const result = await capture(shellCommand('printf out; printf error >&2; exit 7'));
  expect(result).toMatchObject({ ending: 'exited', exitCode: 7, stdoutBytes: 3, stderrBytes: 5 });
  expect([String(result.stdout), String(result.stderr)]).toEqual(['out', 'error']);
});

test('death by a signal is 128 plus the signal', async () => {
  expect(await run(shellCommand('kill -9 $$'))).toMatchObject({ ending: 'exited', exitCode: 137 });
});

test('arguments reach the program untouched by any shell', async () => {
  const args = ['$(echo x); "a" *', 'two\nlines', ''];
  const { stdout } = await capture([
    ...node('console.log(JSON.stringify(process.argv.slice(1)))'),
    ...args,
  ]);
  expect(JSON.parse(String(stdout))).toEqual(args);
});

test('the process gets the given folder and environment, and one marker', async () => {
  const show = node('console.log(JSON.stringify([process.cwd(), Object.keys(process.env)]))');
  const { stdout } = await capture(show, { env: { KEPT: '1', DROPPED: undefined } });
  const [cwd, names] = JSON.parse(String(stdout));
  expect(cwd).toBe(folder);
  // macOS adds a variable of its own.
  expect(names.filter((name) => !name.startsWith('__CF'))).toEqual([
    'KEPT',
    expect.stringMatching(/^CLI_ROUTER_PROCESS_\w+$/),
  ]);
});

test.each([false, true])('stdin takes data or is closed (runsToEnd: %s)', async (runsToEnd) => {
  const data = 'é'.repeat(300_000);
  expect(String((await capture(ECHO_STDIN, { stdin: { data }, runsToEnd })).stdout)).toBe(data);
  expect(await capture(ECHO_STDIN, { runsToEnd })).toMatchObject({ exitCode: 0, stdoutBytes: 0 });
});

test('runsToEnd works without a temporary folder', async () => {
  const options = { runsToEnd: true, env: { TMPDIR: file('missing') } };
  expect(String((await capture(shellCommand('echo hi'), options)).stdout)).toBe('hi\n');
});

test('a tool need not read its stdin', async () => {
  const result = await run(shellCommand('exit 0'), { stdin: { data: Buffer.alloc(5_000_000) } });
  expect(result).toMatchObject({ ending: 'exited', exitCode: 0 });
});

writeFileSync(file('plain'), '', { mode: 0o644 });
writeFileSync(file('orphan'), '#!/no/such/interpreter\n', { mode: 0o755 });

test.each([
  ['a missing program', ['missing'], {}, 'not_found', 127, 'missing'],
  ['an empty command', [], {}, 'not_found', 127, 'empty'],
  ['a missing interpreter', ['orphan'], {}, 'not_found', 127, 'interpreter'],
  ['a file that is not executable', ['./plain'], {}, 'not_runnable', 126, 'permission'],
  ['a folder as the program', [folder], {}, 'not_runnable', 126, folder],
  ['a missing folder', node(''), { cwd: file('gone') }, 'bad_cwd', 2, 'gone'],
  ['a file as the folder', node(''), { cwd: file('plain') }, 'bad_cwd', 2, 'plain'],
  ['a huge argument', node(' '.repeat(8_000_000)), {}, 'argument_too_long', 2, 'too long'],
  ['a NUL in an argument', node('\0'), {}, 'bad_argument', 2, 'NUL'],
  ['a NUL in a variable', node(''), { env: { A: '\0' } }, 'bad_argument', 2, 'NUL'],
])('%s is a result', async (_name, command, options, ending, exitCode, words) => {
  const detail = expect.stringContaining(words);
  expect(await run(command, options)).toMatchObject({ ending, exitCode, detail });
});

test('nothing starts under a signal that is already aborted', async () => {
  const result = await run(shellCommand(': > started'), { signal: AbortSignal.abort() });
  expect(result.ending).toBe('aborted');
  expect(existsSync(file('started'))).toBe(false);
});
