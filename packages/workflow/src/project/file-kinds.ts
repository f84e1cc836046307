// Tells by a file's name whether it is a test, source code, or something that decides how checks run.
import path from 'node:path';

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__|__mocks__|__fixtures__|fixtures|snapshots|golden|expected|testdata|test[_-]data|testsuite|e2e|cypress|\w+[.-]tests?|(?:android|integration)Test)\//i;
const TEST_TARGET_FOLDER = /(?:^|\/)\w+Tests\//;
const TEST_NAME =
  /[._-](?:tests?|spec|cy|unittest)\.[\w.]+$|^(?:test[_-].+|test(?:util|helper)s?\.\w+|tests?\.\w+|check_\w+\.c)$|\.(?:bats|feature|snap|golden|expected|t)$/i;
const TEST_CLASS =
  /(?:[a-z\d](?:Tests?|Spec|IT)|^Test[A-Z]\w*)\.(?:java|kt|scala|groovy|cs|fs|swift|php|m|cpp)$/;
/** No program keeps its own code under these names, as it may in `snapshots/` or `ab-test.js`. */
const SURELY_TEST =
  /(?:^|\/)(?:tests?|specs?|__\w+__|test[_-]?data|e2e|cypress)\/|(?:^|\/)(?:test_[^/]+|tests?\.\w+)$|[._](?:tests?|spec|cy)\.[\w.]+$/i;
/** Specifications for people share a folder name with RSpec's. */
const PROSE = /(?:^|\/)(?:specs?\/.*|readme)\.(?:md|rst|adoc)$/i;

const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyx?|rb|php|pl|pm|lua|r|jl|go|rs|zig|nim|[ch](?:c|h|pp|xx)?|mm?|cu|swift|java|kt|scala|groovy|clj[cs]?|cs|fs|dart|exs?|erl|hs|ml|(?:ba|z)?sh|ps1|sql|html|s?css|less|erb|proto|tf|sol|f90|asm|s|el|vim|tcl|coffee|elm|cr|d|v|sv|vb|gd|rkt|scm|lisp|awk|bat|cmd|inc|inl|[it]pp|[yl]|sass|ejs|hbs|pug|j2|jinja2?|twig|njk|liquid|haml|heex|jsp|cshtml|razor|ipynb|rake|fish|psm1|nix|cuh|[gh]lsl|wgsl|hrl|mli|gleam|purs|pas|adb)$/i;

const RUNNER_NAMES = [
  // Task runners.
  'justfile|rakefile|taskfile\\.ya?ml|noxfile\\.py|turbo\\.json|gradlew|mvnw',
  // Python, which imports the last three before any test.
  '\\.?(?:pytest|tox|mypy)\\.ini|\\.?(?:pytest|ruff)\\.toml|\\.coveragerc|\\.flake8|pyrightconfig\\.json',
  'conftest\\.py|(?:site|user)customize\\.py|.*\\.pth',
  // JavaScript.
  '(?:jest|vitest|vite|playwright|cypress|karma|ava|eslint|babel|node)\\.(?:config|conf|setup|workspace)\\..*',
  '\\.(?:mocharc|eslintrc|eslintignore|prettierignore|nycrc|c8rc|npmrc|yarnrc|pnpmfile|babelrc|taprc).*',
  'setup-?tests?\\..*|mocha\\.opts|bunfig\\.toml|biome\\.jsonc?|tsconfig.*\\.json',
  // Other languages.
  '\\.rspec|phpunit\\.xml.*|\\.golangci\\..*|nextest\\.toml|CTest\\w*\\.cmake|CMake\\w*Presets\\.json',
  // Continuous integration, and the router itself.
  'jenkinsfile|\\.(?:gitlab-ci|travis)\\.yml|(?:azure|bitbucket)-pipelines\\.yml|\\.?cli-router\\.ya?ml',
];
const RUNNER_NAME = new RegExp(`^(?:${RUNNER_NAMES.join('|')})$`, 'i');
const RUNNER_FOLDER = /^\.(?:github\/workflows|circleci|buildkite|ci)\/|(?:^|\/)\.(?:cargo|mvn)\//;
/** A package manager applies it to a test runner, or to a library of assertions. */
const RUNNER_PATCH =
  /(?:^|\/)patches\/@?(?:mocha|jest|vitest|ava|tap|tape|uvu|jasmine|chai|expect|should|assert)[^a-z].*\.patch$/;
/** Found before the real runner, or before a module that the tests rely on. */
const SHADOW =
  /^(?:src\/)?(?:_?pytest|unittest|pluggy|doctest|nose2?|coverage)(?:\.py$|\/.*\.py$)|(?:^|\/)(?:(?:node_modules|[^/]+\.(?:dist|egg)-info)\/|(?:assert\.h|cassert)$)/;
const HOOK =
  /^(?:\.husky|\.githooks)\/|(?:^|\/)(?:\.pre-commit-config\.ya?ml|\.?lefthook\.ya?ml|\.lintstagedrc.*|\.commitlintrc.*|(?:lint-staged|commitlint)\.config\..*)$/;

const PACKAGE_MANIFEST =
  /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(?:\.kts)?)$/;

/** A test, its helper or its data. */
export function isTestFile(file: string): boolean {
  const isInFolder = TEST_FOLDER.test(file) || TEST_TARGET_FOLDER.test(file);
  return isNamedAsTest(file) || (isInFolder && !PROSE.test(file));
}

export function isNamedAsTest(file: string): boolean {
  const name = path.posix.basename(file);
  return (TEST_NAME.test(name) && !/\.(?:md|rst|adoc)$/i.test(name)) || TEST_CLASS.test(name);
}

/** Of the scripts among the tests, these start the others. */
export function isNamedAsRunner(file: string): boolean {
  return /^(?:run|all|ci\b)|[_-]run(?:ner)?\b/i.test(path.posix.basename(file));
}

/** Code, as opposed to prose and data. */
export function isCode(file: string): boolean {
  return SOURCE.test(file);
}

/** Code that is neither a test nor a part of what runs the tests. */
export function isSource(file: string): boolean {
  return isCode(file) && !isTestFile(file) && !isRunnerFile(file) && !isHookFile(file);
}

/** Code that is taken for a test's by its name, but may as well be a part of the program. */
export function isDoubtfulTest(file: string): boolean {
  const isSure = SURELY_TEST.test(file) || TEST_TARGET_FOLDER.test(file);
  return isCode(file) && isTestFile(file) && !isSure && !TEST_CLASS.test(path.posix.basename(file));
}

/** All of such a file decides how a check runs. */
export function isRunnerFile(file: string): boolean {
  const isNamed = RUNNER_NAME.test(path.posix.basename(file));
  return isNamed || RUNNER_FOLDER.test(file) || RUNNER_PATCH.test(file);
}

/** Whether a new file of this name would take the place of a runner. */
export function shadowsRunner(file: string): boolean {
  return SHADOW.test(file);
}

/** A git hook that the project keeps among its files, or the settings of one. */
export function isHookFile(file: string): boolean {
  return HOOK.test(file);
}

export function isPackageManifest(file: string): boolean {
  return PACKAGE_MANIFEST.test(file);
}
