// The usual names of tests, and of the files that decide what a check runs.
import path from 'node:path';

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__|__mocks__|testdata|e2e|cypress|\w+[.-]tests?|\w+Tests|(?:android|integration)Test)\//i;
const TEST_NAME =
  /[._-](?:tests?|spec|cy|unittest)\.[\w.]+$|^(?:test[_-].+|tests?\.\w+|conftest\.py)$|\.(?:bats|feature|snap|t)$/i;
const TEST_CLASS =
  /(?:[a-z\d](?:Tests?|Spec|IT)|^Test[A-Z]\w*)\.(?:java|kt|scala|groovy|cs|fs|swift|php|m|cpp)$/;
/** Specifications for people share a folder name with RSpec's. */
const PROSE = /\.(?:md|rst|adoc)$/i;

const RUNNER_CONFIG = new RegExp(
  '^(?:(?:GNU)?makefile|.*\\.mk|justfile|rakefile|taskfile\\.ya?ml|jenkinsfile|noxfile\\.py|conftest\\.py|' +
    '(?:pytest|tox|mypy)\\.ini|\\.coveragerc|\\.flake8|\\.?ruff\\.toml|\\.rspec|phpunit\\.xml.*|\\.golangci\\..*|' +
    '(?:jest|vitest|vite|playwright|cypress|karma|ava|eslint)\\.(?:config|conf|setup|workspace)\\..*|' +
    '\\.(?:mocharc|eslintrc|eslintignore|nycrc|c8rc|npmrc).*|tsconfig.*\\.json|nextest\\.toml|' +
    '\\.(?:gitlab-ci|travis)\\.yml|(?:azure|bitbucket)-pipelines\\.yml|\\.?cli-router\\.ya?ml)$',
  'i',
);
const GRADLE_TEST_SETTING = /ignoreFailures|\b(?:is)?enabled\b|onlyIf|useJUnit|(?:in|ex)cludeT/i;
const CI_FOLDER = /^\.(?:github\/workflows|circleci|buildkite|ci)\//;

/** Interpreters, the programs that only start another, and their usual words, as in `timeout 60`. */
const RUNS_NEXT =
  /^(?:\.|source|(?:ba|z|da)?sh|node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php|pwsh|env|cross-env|time|timeout|nice|xvfb-run|npx|pnpm|yarn|uv|poetry|pipenv|bundle|run|exec|[\d.]+[smh]?)$/;

/** Files that hold much else: only this part of each decides what a check runs. */
const RUNNER_PARTS: Readonly<Record<string, (text: string) => string>> = {
  'package.json': (text) => jsonParts(text, ['scripts', 'jest', 'mocha', 'ava', 'eslintConfig']),
  'composer.json': (text) => jsonParts(text, ['scripts']),
  'deno.json': (text) => jsonParts(text, ['tasks', 'test']),
  'pyproject.toml': (text) => sections(text, /pytest|coverage|mypy|ruff|tox/),
  'setup.cfg': (text) => sections(text, /pytest|coverage|mypy|flake8|tox/),
  'Cargo.toml': (text) => sections(text, /^\[+(?:test|lib|lints)/),
  'pom.xml': (text) => lines(text, /skip|surefire|failsafe|<(?:in|ex)clude>|testFailureIgnore/i),
  'build.gradle': (text) => lines(text, GRADLE_TEST_SETTING),
  'build.gradle.kts': (text) => lines(text, GRADLE_TEST_SETTING),
  'CMakeLists.txt': (text) => lines(text, /add_test|enable_testing|_tests\b/i),
};

export function isTestFile(file: string): boolean {
  const name = path.posix.basename(file);
  return (
    TEST_NAME.test(name) || TEST_CLASS.test(name) || (TEST_FOLDER.test(file) && !PROSE.test(name))
  );
}

export function isRunnerConfig(file: string): boolean {
  return RUNNER_CONFIG.test(path.posix.basename(file)) || CI_FOLDER.test(file);
}

/** Cuts a file down to what decides how checks run; `undefined` if it has no such part. */
export function runnerPartOf(file: string): ((text: string) => string) | undefined {
  const name = path.posix.basename(file);
  return Object.hasOwn(RUNNER_PARTS, name) ? RUNNER_PARTS[name] : undefined;
}

/** The words of a shell line that may be a script: a program, or what an interpreter is given. */
export function scriptsIn(line: string): string[] {
  let folder = '';
  return line.split(/&&|[;|\n]/).flatMap((command) => {
    const words = (command.match(/[^\s"'()]+/g) ?? []).filter((word) => !/^-|^\w+=/.test(word));
    if (words[0] === 'cd') folder = path.posix.join(folder, words[1] ?? '');
    const last = words.findIndex((word) => !RUNS_NEXT.test(path.posix.basename(word)));
    // A script of the project's may have any name, such as `./run`.
    return (last < 0 ? words : words.slice(0, last + 1))
      .filter((word, at) => (at === last ? word !== 'cd' : word.includes('/')))
      .map((word) => (path.isAbsolute(word) ? word : path.posix.join(folder, word)));
  });
}

/** The scripts of `package.json` that a shell line may run, with those that run around them. */
export function packageScriptsIn(line: string): string[] {
  const calls = line.matchAll(/\b(?:npm|pnpm|yarn|bun) +(?:-\S+ +)*(?:run +)?([\w:-]+)/g);
  return [...calls].flatMap(([, name = '']) => [`pre${name}`, name, `post${name}`]);
}

function jsonParts(text: string, keys: readonly string[]): string {
  try {
    const value = JSON.parse(text || '{}') as Record<string, unknown>;
    return JSON.stringify(keys.map((key) => value[key]));
  } catch {
    return text;
  }
}

function sections(text: string, heading: RegExp): string {
  const all = text.split(/^(?=\[)/m).map((section) => section.trim());
  return all.filter((section) => heading.test(section.split('\n', 1)[0] ?? '')).join('\n');
}

function lines(text: string, wanted: RegExp): string {
  return text
    .split('\n')
    .filter((line) => wanted.test(line))
    .map((line) => line.trim())
    .join('\n');
}
