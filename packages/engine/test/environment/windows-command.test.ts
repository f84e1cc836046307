import { expect, test } from '@jest/globals';
import { shimTarget } from '../../src/environment/windows-command.js';

// The lines are those that npm's cmd-shim writes.
const HEAD = String.raw`@ECHO off
GOTO start
:find_dp0
SET dp0=%~dp0
EXIT /b
:start
SETLOCAL
CALL :find_dp0
`;
const forScript = (program: string, flags = '', variables = '') =>
  String.raw`${HEAD}${variables}
IF EXIST "%dp0%\PROGRAM.exe" (
  SET "_prog=%dp0%\PROGRAM.exe"
) ELSE (
  SET "_prog=PROGRAM"
  SET PATHEXT=%PATHEXT:;.JS;=;%
)

endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%" ${flags} "%dp0%\lib\a.js" %*
`.replaceAll('PROGRAM', program);
const read = (text: string) => shimTarget(text.replaceAll('\n', '\r\n'));

test.each([
  ["npm's, for a script", forScript('node'), 'lib\\a.js', true],
  ["npm's, for a program", `${HEAD}"%dp0%\\lib\\a.exe"   %*\n`, 'lib\\a.exe', false],
  ['of one line', '@node "%~dp0..\\my tool.js" %*\n', '..\\my tool.js', true],
])('a shim %s gives its target', (_name, text, file, needsNode) => {
  expect(read(text)).toEqual({ file, needsNode });
});

test.each([
  ['runs another interpreter', forScript('bun')],
  ['gives Node a flag', forScript('node', '--expose-gc')],
  ['sets a variable', forScript('node', '', '@SET A=1\n')],
  ['has a line of its own', '@set KEY=1\n@node "%~dp0a.js" %*'],
  ['adds an argument', '@node "%~dp0a.js" --yes %*'],
  ['starts another batch file', '@"%~dp0b.cmd" %*'],
])('a batch file that %s is left to cmd.exe', (_name, text) => {
  expect(read(text)).toBeUndefined();
});
