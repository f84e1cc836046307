// Finds the few lines of a long output that say why it failed.
import { plainText } from '@cli-router/core/internal';
import type { Hold } from '@cli-router/store/internal';
import { showsFailure } from '@cli-router/workflow/internal';
import { readOrEmpty } from './excerpts.js';

const SEARCHED_BYTES = 16_000_000;
const MOST_LINES = 12;
const LINE_LENGTH = 200;

interface Format {
  /** The line with which the runner begins to tell of a test that failed. */
  readonly start: RegExp;
  /** A line that is no longer about that test. */
  readonly end?: RegExp;
  /** Of the lines that follow the start, only these say what went wrong. */
  readonly keep?: RegExp;
}

/** A passing test may log `Error:` too, so a runner's own mark of a failure is sought first. */
const FORMATS: Readonly<Record<string, Format>> = {
  tap: {
    start: /^\s*not ok\b(?!.*# (?:TODO|SKIP))/i,
    end: /^\s*(?:\.\.\.$|stack:|(?:not )?ok\b|1\.\.\d)/,
  },
  'node:test': { start: /^test at \S+:\d+:\d+$/, end: /^test at / },
  jest: { start: /^\s*● (?!Console$)/, end: /^\s*● |^Test Suites:|^(?:PASS|FAIL) / },
  vitest: { start: /^\s*FAIL {2}\S.* > /, end: /^⎯/ },
  mocha: { start: /^\s*\d+ failing$/, end: /^\s*2\) / },
  pytest: {
    start: /^_+ \S.* _+$/,
    end: /^(?:_+ \S.* _+|-+ Captured .*|=+ .* =+)$/,
    keep: /^(?:[>E] |\S+:\d+: )/,
  },
  unittest: { start: /^(?:FAIL|ERROR): \w+ \(/, end: /^={20}|^Ran \d+ test/ },
  cargo: { start: /^---- \S.* stdout ----$/, end: /^(?:---- |failures:$|note: run with)/ },
  go: { start: /^\s*--- FAIL: /, end: /^(?:=== |--- |FAIL\b|ok\s)/ },
  rspec: { start: /^Failures:$/, end: /^\s*2\) |^Finished in / },
  ctest: {
    start: /Test +#\d+: .*\*\*\*(?:Failed|Exception|Timeout)/,
    end: /^\s*Start +\d+:|tests passed/,
  },
  maven: { start: /^\[ERROR\] (?!Tests run).*<<< (?:FAILURE|ERROR)!$/, end: /^\[(?:INFO|ERROR)\]/ },
  gradle: { start: /^\S.* > .* FAILED$/, end: /^\S/ },
};

/** Stack frames in the runtime or a library, rules, and TAP's bookkeeping. */
const NOISE =
  /^\s*(?:at .*(?:node:|node_modules)|-{3,}$|(?:duration_ms|type|failureType|code|name|operator): )/;

/** The start of a path that leads into one of the router's worktrees, which the user cannot open. */
const WORKTREE =
  /(?<![^\s'"(])(?:file:\/\/)?\/\S{0,200}?\/worktrees\/[^\s/]+-[\da-f]{8}(?:\.checks)?(?:\/[^\s/]+){2}\//g;

/** The first test that failed, as its runner tells it; else the first sign of a failure; else the end. */
export function causeIn(file: string | null | undefined): string | null {
  const lines = linesOf(file);
  return firstFailedTest(lines) ?? firstSign(lines);
}

/** A hold has all that the old tests printed, which may open with pages of tests that pass. */
export function withCause(hold: Hold): Hold {
  const failure = hold.failure && firstFailedTest(linesIn(hold.failure));
  return failure ? { ...hold, failure } : hold;
}

/** What a crashed agent printed for people. Its events are JSON, and are for the router. */
export function crashIn(file: string | undefined): string | null {
  return firstSign(linesOf(file).filter((line) => !/^\s*(?:\{"|\[\{)/.test(line)));
}

/** Providers' errors often quote a JSON reply, of which only the message is for people. */
export function withoutJson(error: string): string {
  return error.replace(/\{".*/g, (json) => {
    const [, message] = /"(?:message|result|error)": ?("(?:[^"\\]|\\.)+")/.exec(json) ?? [];
    return message === undefined ? json : message.slice(1, -1).replace(/\\(["\\])/g, '$1');
  });
}

function linesOf(file: string | null | undefined): string[] {
  const start = file ? readOrEmpty(file, SEARCHED_BYTES) : '';
  const isCut = Buffer.byteLength(start) >= SEARCHED_BYTES;
  return linesIn(file && isCut ? `${start}\n${readOrEmpty(file, -SEARCHED_BYTES)}` : start);
}

function linesIn(text: string): string[] {
  return plainText(text)
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => line.replace(WORKTREE, ''))
    .map((line) =>
      line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)} …` : line.trimEnd(),
    );
}

function firstFailedTest(lines: readonly string[]): string | null {
  for (const format of Object.values(FORMATS)) {
    const at = lines.findIndex((line) => format.start.test(line));
    if (at !== -1) return shown(failedTest(lines, at, format));
  }
  return null;
}

function failedTest(lines: readonly string[], at: number, { end, keep }: Format): string[] {
  const after = lines.slice(at + 1, at + 200);
  const length = after.findIndex((line) => end?.test(line));
  const own = (length === -1 ? after : after.slice(0, length)).filter(
    (line) => !NOISE.test(line) && (keep?.test(line) ?? true),
  );
  // `go test -v` prints a test's messages before its verdict.
  const before =
    own.length > 0
      ? []
      : lines.slice(Math.max(at - 3, 0), at).filter((line) => /^\s+\S+\.go:\d+: /.test(line));
  return [...before, ...lines.slice(at, at + 1), ...own];
}

function firstSign(lines: readonly string[]): string | null {
  const last = Math.max(lines.length - MOST_LINES, 0);
  const first = lines.findIndex(showsFailure);
  return shown(lines.slice(first === -1 ? last : Math.min(first, last)));
}

function shown(lines: readonly string[]): string | null {
  return lines.slice(0, MOST_LINES).join('\n') || null;
}
