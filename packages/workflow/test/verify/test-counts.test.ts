import fs from 'node:fs';
import { countTests } from '../../src/verify/test-counts.js';

// Each file is what the real runner printed for a suite with three tests that pass, one that fails
// and one that is skipped, and where it has them a to-do, a disabled test or an expected failure.
const recorded = (name) =>
  fs.readFileSync(new URL(`runner-output/${name}.txt`, import.meta.url), 'utf8');

test.each([
  ['jest', 3, 1, 2],
  ['vitest', 3, 1, 2],
  ['mocha', 3, 1, 1],
  ['tape', 3, 0, 1],
  ['tap-spec', 4, 1, 0],
  ['uvu', 3, 1, 1],
  ['ava', 0, 1, 3],
  ['jasmine', 3, 1, 1],
  ['bats', 3, 1, 1],
  ['pytest', 3, 1, 2],
  ['pytest-quiet', 3, 0, 2],
  ['pytest-empty', 0, 0, 0],
  ['unittest', 3, 1, 2],
  ['cargo', 3, 1, 1],
  ['go-verbose', 3, 1, 1],
  ['rspec', 3, 1, 1],
  ['ctest', 3, 1, 2],
  ['ctest-empty', 0, 0, 0],
  ['meson', 3, 1, 1],
  ['maven', 3, 1, 1],
  ['gradle', 3, 1, 1],
])('reads the output of %s', (name, passed, failed, skipped) => {
  expect(countTests(recorded(name))).toEqual({ passed, failed, skipped });
});

test.each(['node-tap', 'node-spec'])('names the file that exited early in %s', (name) => {
  const counts = { passed: 4, failed: 1, skipped: 2, silent_files: ['b.test.js'] };
  expect(countTests(recorded(name))).toEqual(counts);
});

test('takes a suite that is named for a file for no silent one', () => {
  const output = `▶ slug.js\n  ✔ one (1ms)\n✔ slug.js (2ms)\n${recorded('node-spec')}`;
  expect(countTests(output).silent_files).toEqual(['b.test.js']);
});

test('counts packages where go lists no tests', () => {
  expect(countTests(recorded('go'))).toEqual({ passed: 1, failed: 1, skipped: 0 });
});

test('adds up the packages of a pnpm workspace, whatever their runners', () => {
  const prefixed = (name, prefix) => recorded(name).replace(/^/gm, prefix);
  const output = `${prefixed('jest', 'packages/a test: ')}\n${prefixed('mocha', 'packages/b test: ')}`;
  expect(countTests(output)).toEqual({ passed: 6, failed: 2, skipped: 3 });
});

test('reads through colours and Windows line endings', () => {
  const output = recorded('unittest')
    .replaceAll('\n', '\r\n')
    .replace('FAILED', '\x1b[31m$&\x1b[0m');
  expect(countTests(output)).toEqual({ passed: 3, failed: 1, skipped: 2 });
});

test.each([
  '',
  'ok\n',
  'Compiled 3 files in 2.1s\n',
  '12 files checked in 0.3s\n',
  '3 packages in 2s\n',
])('knows no count in %j', (output) => expect(countTests(output)).toBeUndefined());
