// Reads how many tests ran from the closing lines of a runner. A check may start several runners,
// or one many times, so every summary in its output is added up.
import { plainText } from '@cli-router/core/internal';
import type { TestCounts } from '@cli-router/store/internal';

interface Reader {
  readonly name: string;
  /** Each summary of this runner in the output. */
  readonly read: (output: string) => TestCounts[];
  /** Its lines are also printed by runners that have a summary of their own, which then counts instead. */
  readonly isLastResort?: true;
}

/** What pnpm, Turborepo and their like put before each line of a package's script. */
const PACKAGE_PREFIX = /^(?:[\w@./-]+ test[\w:-]*|[\w@./-]+:test[\w:-]*): /gm;

const READERS: readonly Reader[] = [
  {
    name: 'node:test',
    read: (output) =>
      each(
        output,
        /^[#ℹ] tests \d+\n[#ℹ] suites \d+\n((?:[#ℹ] \w+ [\d.]+(?:\n|$))+)/gm,
        (lines) => {
          const swapped = lines.replace(/(\w+) (\d+)/g, '$2 $1');
          return tally(swapped, 'pass', 'fail|cancelled', 'skipped|todo');
        },
      ).map((counts, at) => (at === 0 ? withSilentFiles(counts, output) : counts)),
  },
  {
    name: 'jest',
    read: (output) =>
      each(output, /^Tests: +(.*\d+ total)$|^No tests found, exiting/gm, (line) =>
        tally(line, 'passed', 'failed', 'skipped|todo'),
      ),
  },
  {
    name: 'vitest',
    read: (output) =>
      each(output, /^ +Tests {2}(.* \(\d+\)|no tests)$|^No test files found/gm, (line) =>
        tally(line, 'passed|expected fail', 'failed', 'skipped|todo'),
      ),
  },
  {
    name: 'mocha',
    read: (output) =>
      each(output, /^ +(\d+ passing \(\w+\)(?:\n +\d+ (?:pending|failing))*)/gm, (lines) =>
        tally(lines, 'passing', 'failing', 'pending'),
      ),
  },
  {
    // AVA leaves out the tests that passed once one has failed.
    name: 'ava',
    read: (output) =>
      each(
        output,
        /^((?: {2}\d+ (?:tests? (?:passed|failed|skipped|todo)|known failures?)$\n?)+)/gm,
        (lines) =>
          tally(lines, 'tests? passed', 'tests? failed', 'tests? skipped|tests? todo|known'),
      ),
  },
  {
    name: 'uvu',
    read: (output) =>
      each(
        output,
        /^ {2}Total: +(\d+)\n {2}Passed: +(\d+)\n {2}Skipped: +(\d+)$/gm,
        ofTotalAndPassed,
      ),
  },
  {
    // Its summary takes a skipped assertion for a passed one.
    name: 'tap-spec',
    read: (output) =>
      each(output, /^ {2}total: +(\d+)\n {2}passing: +(\d+)$/gm, (total, passed) =>
        ofTotalAndPassed(total, passed, '0'),
      ),
  },
  {
    name: 'pytest',
    read: (output) =>
      each(
        output,
        /^=* ?((?:\d+ [a-z ]+, )*\d+ (?:x?passed|x?failed|skipped|deselected|errors?|warnings?|rerun|subtests \w+)|no tests ran) in [\d.]+s\b/gm,
        (line) => tally(line, 'passed|xpassed', 'failed|errors?', 'skipped|xfailed'),
      ),
  },
  {
    name: 'unittest',
    read: (output) =>
      each(output, /^Ran (\d+) tests? in .*\n\n(?:OK|FAILED|NO TESTS RAN)(.*)/gm, (total, rest) => {
        const swapped = rest.replace(/(\w[a-z ]*)=(\d+)/g, '$2 $1');
        const failures = 'failures|errors|unexpected successes';
        return ofTotal(total, tally(swapped, 'passed', failures, 'skipped|expected failures'));
      }),
  },
  {
    name: 'cargo',
    read: (output) =>
      each(output, /^test result: \w+\. (.*)$/gm, (line) =>
        tally(line, 'passed', 'failed', 'ignored'),
      ),
  },
  {
    // Without `-v`, Go reports packages and not tests.
    name: 'go',
    read: (output) => {
      if (!/^(?:ok {2}|FAIL|\? {3})\t\S+\t/m.test(output)) return [];
      const lines = /^=== RUN /m.test(output)
        ? [/^ *--- PASS: /gm, /^ *--- FAIL: /gm]
        : [/^ok {2}\t(?!.*\[no tests to run\])/gm, /^FAIL\t/gm];
      const [passed = 0, failed = 0] = lines.map((line) => occurrences(output, line));
      return [{ passed, failed, skipped: occurrences(output, /^ *--- SKIP: /gm) }];
    },
  },
  {
    name: 'rspec and jasmine',
    read: (output) =>
      each(output, /^(\d+) (?:example|spec)s?, (\d+ failures?.*)$/gm, (total, rest) =>
        ofTotal(total, tally(rest, 'passed', 'failures?', 'pending')),
      ),
  },
  {
    // CTest's total has the skipped tests, and lacks the disabled ones.
    name: 'ctest',
    read: (output) => {
      const summary =
        /^\d+% tests passed(?:, (\d+) tests failed)? out of (\d+)|^No tests were found/gm;
      return each(output, summary, (failed, total, after) => {
        const [list = ''] = /did not run:\n(?:\s+\d+ - .*\n?)+/.exec(after) ?? [];
        const skipped = occurrences(list, /\(Skipped\)/g);
        const counts = ofTotal(total, { failed: Number(failed), skipped });
        return { ...counts, skipped: skipped + occurrences(list, /\(Disabled\)/g) };
      });
    },
  },
  {
    name: 'meson',
    read: (output) =>
      each(output, /^(Ok: +\d+ *\n(?:[A-Z][\w ]+: +\d+ *(?:\n|$))+)/gm, (lines) => {
        const swapped = lines.replace(/(.+): +(\d+)/g, '$2 $1');
        return tally(swapped, 'Ok', 'Fail|Unexpected Pass|Timeout', 'Skipped|Expected Fail');
      }),
  },
  {
    // The line for each class goes on with the time that it took.
    name: 'maven',
    read: (output) =>
      each(
        output,
        /^(?:\[\w+\] )?Tests run: (\d+), (Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?$/gm,
        (total, rest) => {
          const swapped = rest.replace(/(\w+): (\d+)/g, '$2 $1');
          return ofTotal(total, tally(swapped, 'Passed', 'Failures|Errors', 'Skipped'));
        },
      ),
  },
  {
    // Gradle prints this only when a test has failed.
    name: 'gradle',
    read: (output) =>
      each(output, /^(\d+) tests? completed(.*)$/gm, (total, rest) =>
        ofTotal(total, tally(rest, 'passed', 'failed', 'skipped')),
      ),
  },
  {
    // What npm, make and Cargo say in a project that has yet to get its first test.
    name: 'no runner',
    isLastResort: true,
    read: (output) =>
      each(
        output,
        /no test specified$|Missing script: "?test"?$|Could not read package\.json|No rule to make target .(?:test|check)'\.|could not find `Cargo\.toml`/gm,
        () => ({ passed: 0, failed: 0, skipped: 0 }),
      ),
  },
  {
    name: 'TAP',
    isLastResort: true,
    read: (output) => {
      if (!/^1\.\.\d+/m.test(output)) return [];
      const results = output.match(/^(?:not )?ok\b.*/gm) ?? [];
      const ran = results.filter((line) => !/# *(?:skip|todo)/i.test(line));
      const passed = ran.filter((line) => line.startsWith('ok')).length;
      return [{ passed, failed: ran.length - passed, skipped: results.length - ran.length }];
    },
  },
];

/** `undefined` if the output has no summary of a runner that is known. */
export function countTests(output: string): TestCounts | undefined {
  const text = plainText(output).replace(PACKAGE_PREFIX, '');
  const readBy = (isLastResort: true | undefined): TestCounts[] =>
    READERS.filter((reader) => reader.isLastResort === isLastResort).flatMap(({ read }) =>
      read(text),
    );
  return sumCounts(readBy(undefined)) ?? sumCounts(readBy(true));
}

/** The sum over some checks; `null` if none printed a count. */
export function countsIn(
  results: readonly { readonly tests?: TestCounts | undefined }[],
): TestCounts | null {
  return sumCounts(results.map(({ tests }) => tests)) ?? null;
}

function sumCounts(all: readonly (TestCounts | undefined)[]): TestCounts | undefined {
  const known = all.filter((counts) => counts !== undefined);
  if (known.length === 0) return undefined;
  const sum = (field: 'passed' | 'failed' | 'skipped'): number =>
    known.reduce((total, counts) => total + counts[field], 0);
  const silent = known.flatMap(({ silent_files = [] }) => silent_files);
  return {
    passed: sum('passed'),
    failed: sum('failed'),
    skipped: sum('skipped'),
    ...(silent.length > 0 && { silent_files: silent }),
  };
}

/** Calls `read` with the groups of each match, and then with the text that follows the match. */
function each(
  output: string,
  summary: RegExp,
  read: (...parts: string[]) => TestCounts,
): TestCounts[] {
  const matches = [...output.matchAll(summary)];
  return matches.map((match, at) => {
    const groups = match.slice(1).map((group: string | undefined) => group ?? '');
    return read(...groups, output.slice(match.index, matches[at + 1]?.index));
  });
}

/** Adds up the numbers that stand before each kind's words, as in `3 passed, 1 failed`. */
function tally(text: string, passed: string, failed: string, skipped: string): TestCounts {
  const sum = (words: string): number =>
    [...text.matchAll(new RegExp(`(\\d+) (?:${words})\\b`, 'g'))].reduce(
      (total, [, amount]) => total + Number(amount),
      0,
    );
  return { passed: sum(passed), failed: sum(failed), skipped: sum(skipped) };
}

function ofTotal(total: string, { failed, skipped }: Omit<TestCounts, 'passed'>): TestCounts {
  return { passed: Math.max(Number(total) - failed - skipped, 0), failed, skipped };
}

function ofTotalAndPassed(total: string, passed: string, skipped: string): TestCounts {
  return {
    passed: Number(passed),
    failed: Number(total) - Number(passed),
    skipped: Number(skipped),
  };
}

function occurrences(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Node counts a file that exits before its tests as a passed test, under the file's name. */
function withSilentFiles(counts: TestCounts, output: string): TestCounts {
  const lines = output.matchAll(
    /^(?:ok \d+ -|✔) (\S+\.[cm]?[jt]sx?)(?: \([\d.]+ms\))?$(?!\n.*\n +type: 'suite')/gm,
  );
  // A suite may be named for the file that it tests.
  const files = [...lines].flatMap(([, file = '']) =>
    output.includes(`▶ ${file}\n`) ? [] : file.replace(/.*[/\\]/, ''),
  );
  return files.length > 0 ? { ...counts, silent_files: files } : counts;
}
