import fs from 'node:fs';
import { plainText } from '@cli-router/core/internal';
import { readExcerpt } from '@cli-router/store/internal';

// These leave room for the rest of a prompt in one command-line argument.
const WHOLE_BYTES = 8000;
const FAILURE_CHARACTERS = 10_000;
const END_BYTES = 4000;

const SEARCHED_BYTES = 32 * 1024 * 1024;
const LONGEST_LINE = 500;
const [LINES_BEFORE, LINES_AFTER] = [1, 10];

/** How test runners, compilers and linters mark a failure, as opposed to a test's name that speaks of one. */
const FAILURE =
  /^\s*(?:not ok\b|E {2,}|[✗✘✕✖×●❌] |\d+\) |(?:fatal|panic|Traceback|Exception|Assertion)\b)|\b(?:FAIL(?:ED|URES?)?|ERROR)\b|\b\w*(?:[Ee]rror|Exception)(?:\[\w+\]| TS\d+)?:|\d+:\d+\s+error\b|panicked at/;
const SUCCESS = /^\s*(?:ok\b|[✓✔√] |PASS\b|--- PASS|# Subtest|=== RUN)|(?:\.\.\. ok|\bPASSED\b.*)$/;

/** A check's output; of a long one, the lines that show the failure, its end, and where the rest is. */
export function logExcerpt(file: string): string {
  const { size } = fs.statSync(file);
  if (size <= WHOLE_BYTES) return readExcerpt(file, WHOLE_BYTES);
  const failures = failureLines(readExcerpt(file, Math.min(size - END_BYTES, SEARCHED_BYTES)));
  return [
    `Its output is long. All of it is in ${file}`,
    failures && `The lines that look like failures:\n\n${failures}`,
    `Its end:\n\n${readExcerpt(file, failures ? -END_BYTES : -WHOLE_BYTES)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function showsFailure(line: string): boolean {
  return FAILURE.test(line) && !SUCCESS.test(line);
}

function failureLines(log: string): string {
  const lines = plainText(log)
    .split('\n')
    .map((line) => line.slice(0, LONGEST_LINE));
  let [text, next] = ['', 0];
  for (const [at, line] of lines.entries()) {
    if (text.length >= FAILURE_CHARACTERS) break;
    if (!showsFailure(line)) continue;
    const from = Math.max(at - LINES_BEFORE, next);
    if (from > next && text) text += '[…]\n';
    next = at + LINES_AFTER + 1;
    for (const shown of lines.slice(from, next)) if (!SUCCESS.test(shown)) text += `${shown}\n`;
  }
  return text.slice(0, FAILURE_CHARACTERS).trimEnd();
}
