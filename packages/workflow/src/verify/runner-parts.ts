// In a file of many jobs, only one part decides how checks run.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import { parseJson } from '../project/scripts.js';

/** The source files that a change adds and deletes, which its build files have to follow. */
export interface SourceMoves {
  readonly added: readonly string[];
  readonly deleted: readonly string[];
  /** The tests that it adds, which are left out together with their targets. */
  readonly addedTests: readonly string[];
}

/** Gives the new text with that part as it was. If the part is unchanged, that is the new text itself. */
export type RestorePart = (before: string, after: string, moves: SourceMoves) => string;

const GRADLE_SETTING = /ignoreFailures|\b(?:is)?enabled\b|onlyIf|useJUnit|(?:in|ex)clude/i;
const MAVEN_SETTING = /skip|surefire|failsafe|<(?:in|ex)clude|testFailureIgnore|testSourceDir/i;
const CARGO_SETTING = /^\s*(?:autotests|default-members)\b/;
const CARGO_SECTION = /^\[+(?:test|lib|lints|profile\.(?:test|dev))\b/;
const NODE_KEYS = 'scripts wireit config jest mocha ava tap babel c8 nyc eslintConfig xo'.split(
  ' ',
);
const BUILD_FILE = /^(?:(?:GNU)?makefile(?:\.am)?|.*\.mk|CMakeLists\.txt|.*\.cmake|meson\.build)$/i;

const PARTS: readonly (readonly [name: RegExp, restore: RestorePart])[] = [
  [/^package\.json$/, both(unlessRedirected, jsonKeys(NODE_KEYS))],
  [/^composer\.json$/, jsonKeys(['scripts'])],
  [/^deno\.json$/, jsonKeys(['tasks', 'test'])],
  [/^(?:pyproject\.toml|setup\.cfg)$/, sections(/pytest|coverage|mypy|pyright|ruff|flake8|tox/)],
  [/^Cargo\.toml$/, both(sections(CARGO_SECTION), editsThatMatch(CARGO_SETTING))],
  [/^pom\.xml$/, editsThatMatch(MAVEN_SETTING)],
  [/^build\.gradle(?:\.kts)?$/, editsThatMatch(GRADLE_SETTING)],
  [BUILD_FILE, allButSources],
];

/** `undefined` if the file has no such part. */
export function partRestorerOf(file: string): RestorePart | undefined {
  return PARTS.find(([name]) => name.test(path.posix.basename(file)))?.[1];
}

/** Whether a new build file, which the build of new source needs, also reaches the tests of other folders. */
export function disarmsTests(file: string, text: string): boolean {
  const reaches =
    /NDEBUG|CMAKE_(?:BUILD_TYPE|C\w*_FLAGS|CROSSCOMPILING_EMULATOR|TEST_LAUNCHER)|CTEST_|(?:function|macro)\s*\(\s*add_test\b/i;
  return BUILD_FILE.test(path.posix.basename(file)) && reaches.test(text);
}

function both(first: RestorePart, second: RestorePart): RestorePart {
  return (before, after, moves) => first(before, second(before, after, moves), moves);
}

function jsonKeys(keys: readonly string[]): RestorePart {
  return (before, after) => {
    const old = parseJson(before);
    const now = parseJson(after);
    if (!old || !now) return before;
    if (keys.every((key) => isDeepStrictEqual(old[key], now[key]))) return after;
    const restored = { ...now, ...Object.fromEntries(keys.map((key) => [key, old[key]])) };
    // A formatter among the checks must find nothing new to object to.
    return `${JSON.stringify(restored, null, /^[ \t]+/m.exec(after)?.[0])}\n`;
  };
}

/** A package that is now installed from a folder, or under another's name, may be a lenient copy of the runner. */
function unlessRedirected(before: string, after: string): string {
  const packagesOf = (text: string): [string, unknown][] =>
    ['dependencies', 'devDependencies'].flatMap((key) =>
      Object.entries(parseJson(text)?.[key] ?? {}),
    );
  const isRedirect = (spec: unknown): boolean =>
    /^(?:file:|link:|portal:|npm:|\.)/.test(String(spec));
  const published = new Set(
    packagesOf(before).flatMap(([name, spec]) => (isRedirect(spec) ? [] : name)),
  );
  return packagesOf(after).some(([name, spec]) => published.has(name) && isRedirect(spec))
    ? before
    : after;
}

function sections(heading: RegExp): RestorePart {
  const pick = (text: string, isPart: boolean): string =>
    text
      .split(/^(?=[ \t]*\[+[\w"][^,\n]*\]\s*(?:#.*)?$)/m)
      .map((section) => section.trim())
      .filter(
        (section) =>
          isPart === (/^\[.*/.exec(section)?.some((line) => heading.test(line)) ?? false),
      )
      .join('\n\n');
  return (before, after) =>
    pick(before, true) === pick(after, true)
      ? after
      : pick(before, false) === pick(after, false)
        ? before
        : `${pick(after, false)}\n\n${pick(before, true)}\n`;
}

function editsThatMatch(setting: RegExp): RestorePart {
  return (before, after) =>
    mapEdits(before, after, (removed, added) =>
      [...removed, ...added].some((line) => setting.test(line)) ? removed : added,
    );
}

/** What a build may gain without any effect on how its tests are run or judged. */
const LINKER_FLAG = /^(?:-[lLI].+|-std=.+|-pthread|-D_\w+_SOURCE\S*)$/;
const BUILD_COMMAND =
  /^\s*(?:target_(?:link_libraries|include_directories)|find_package|include_directories|add_subdirectory|subdir|(?:LDLIBS|LDFLAGS|LIBS)\b)/;
const JUDGES_TESTS =
  /NDEBUG|assert|\.IGNORE|SHELL|MAKEFLAGS|add_test|_tests_|\btest *\(|\('?tests?'?\)|^(?:test|check)\w* *:|\|\||\bexit\b/;

/**
 * Almost any line of a build file can disarm a test, as `-DNDEBUG` does. So all of it is put back,
 * except for what the change needs in order to build its own source files.
 */
export function allButSources(before: string, after: string, moves: SourceMoves): string {
  const isNew = namesOneOf(moves.added);
  const isGone = namesOneOf(moves.deleted);
  const isNeeded = (word: string): boolean => isNew(word) || LINKER_FLAG.test(word);
  const namesTest = namesOneOf(moves.addedTests);
  const isNewTest = (word: string): boolean =>
    namesTest(word) && (!isNew(word) || moves.addedTests.includes(word));
  const oldWords = new Set(wordsOf(before));
  const definitions = new Set(before.split('\n').flatMap((line) => definedBy(line) ?? []));
  const testTargets = new Set<string>();
  const buildsNewTest = (line: string): boolean => {
    const words = wordsOf(line);
    if (!words.some((word) => isNewTest(word) || testTargets.has(word))) return false;
    // In CMake, the first argument is the target, of which later lines speak too.
    const [, target = ''] = words;
    if (!oldWords.has(target) && !isNew(target)) testTargets.add(target);
    return true;
  };
  return mapEdits(before, after, (removed, added) => {
    const isForBuild = (line: string): boolean =>
      BUILD_COMMAND.test(line) || wordsOf(line).some(isNeeded);
    if (!added.some(isForBuild) && !removed.flatMap(wordsOf).some(isGone)) return removed;
    const left = new Set(removed);
    let isInKeptBlock = false;
    const kept = added.flatMap((line, at) => {
      const old = [...left].find((each) => isExtendedBy(each, line, isGone));
      if (old !== undefined && left.delete(old)) {
        const known = new Set(wordsOf(old));
        const isBuild = BUILD_COMMAND.test(old) && !JUDGES_TESTS.test(line);
        isInKeptBlock = false;
        return line.replace(WORD, (word) =>
          isBuild || known.has(word) || isNeeded(word) ? word : '',
        );
      }
      const builds = BUILD_COMMAND.test(line) || wordsOf(line).some(isNew);
      // Make takes the last value of a variable, and the last recipe of a target.
      const defined = definedBy(line);
      if (defined !== undefined && definitions.has(defined) && !BUILD_COMMAND.test(line)) {
        isInKeptBlock = false;
        return builds && !/[=;]/.test(line) && !JUDGES_TESTS.test(line) ? line : [];
      }
      isInKeptBlock =
        !buildsNewTest(commandAround(added, at)) &&
        !JUDGES_TESTS.test(line) &&
        (builds || (isInKeptBlock && /^\s|^\)/.test(line)));
      return isInKeptBlock || line === '' ? line : [];
    });
    return [...kept, ...[...left].filter((line) => !wordsOf(line).some(isGone))];
  });
}

/** The variable or target that a line of a Makefile sets. */
function definedBy(line: string): string | undefined {
  return /^(?:override +|export +)?([\w./%-]+) *(?::|=)/.exec(line)?.[1];
}

/** The whole of a command that is spread over several of these lines, or else the one line. */
function commandAround(lines: readonly string[], at: number): string {
  const start = lines.findLastIndex((line, index) => index <= at && line.includes('('));
  const end = lines.findIndex((line, index) => index >= start && line.includes(')'));
  return start >= 0 && end >= at ? lines.slice(start, end + 1).join(' ') : (lines[at] ?? '');
}

const WORD = /[^\s(),'"[\]\\]+/g;

function wordsOf(line: string): string[] {
  return line.match(WORD) ?? [];
}

function isExtendedBy(old: string, line: string, isGone: (word: string) => boolean): boolean {
  const words = new Set(wordsOf(line));
  const lasting = wordsOf(old).filter((word) => !isGone(word));
  return lasting.length > 0 && lasting.every((word) => words.has(word));
}

/** `src/queue.c` is named by `queue.c`, by `$(OUT)/queue.o:` and, as a target, by `queue`. */
function namesOneOf(files: readonly string[]): (word: string) => boolean {
  const stems = new Set(files.map((file) => path.posix.parse(file).name));
  return (word) => stems.has(path.posix.parse(word.replace(/:$/, '')).name);
}

/** The new text, with each run of changed lines replaced by what `choose` makes of it. */
function mapEdits(
  before: string,
  after: string,
  choose: (removed: string[], added: string[]) => string[],
): string {
  const parts = diffArrays(before.split('\n'), after.split('\n'));
  return parts
    .flatMap(({ value, added, removed }, at) => {
      if (removed) return parts[at + 1]?.added ? [] : choose(value, []);
      const previous = parts[at - 1];
      return added ? choose(previous?.removed ? previous.value : [], value) : value;
    })
    .join('\n');
}
