import fs from 'node:fs';
import path from 'node:path';
import { isMapping, repositoryFolders } from '@cli-router/core/internal';
import type { ProjectCheck } from '@cli-router/store/internal';

/** What a starter config needs to know about a project. */
export interface ProjectFacts {
  readonly testCommand?: string | undefined;
  /** Installs its dependencies in a fresh checkout. */
  readonly setupCommand?: string | undefined;
  /** Without git, the checks that need it are left out. */
  readonly isRepository?: boolean | undefined;
}

/** A shell command, and the file or flag that it came from. */
export interface SourcedCommand {
  readonly command: string;
  readonly source: string;
}

export interface ProjectCommands {
  readonly setup: SourcedCommand | undefined;
  /** The tests come first. */
  readonly checks: readonly ProjectCheck[];
}

/** A file of the project, the command that it implies, and what it must hold for that. */
type Sign = readonly [file: string, command: string, content?: RegExp];

const NODE_INSTALLS: readonly Sign[] = [
  ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile'],
  ['yarn.lock', 'yarn install --immutable', /^__metadata:/m],
  ['yarn.lock', 'yarn install --frozen-lockfile'],
  ['bun.lock', 'bun install --frozen-lockfile'],
  ['bun.lockb', 'bun install --frozen-lockfile'],
  ['package-lock.json', 'npm ci'],
  ['npm-shrinkwrap.json', 'npm ci'],
];

/** Cargo, Go, Maven and Gradle fetch what they need when they build. */
const OTHER_INSTALLS: readonly Sign[] = [
  ['uv.lock', 'uv sync --frozen'],
  ['poetry.lock', 'poetry install'],
  ['Pipfile.lock', 'pipenv sync --dev'],
  ['Gemfile.lock', 'bundle install'],
  ['composer.lock', 'composer install'],
  ['mix.lock', 'mix deps.get'],
];

/** The build folder ignores itself, as Meson's does, so that it never joins a change. */
const CTEST =
  'cmake -E make_directory .ctest && cmake -E echo "*" > .ctest/.gitignore && cmake -B .ctest && cmake --build .ctest && ctest --test-dir .ctest --output-on-failure';
const MESON_TESTS = /\btest\s*\(|\bsubdir\s*\(\s*'tests?'/;

const OTHER_TESTS: readonly Sign[] = [
  ['Cargo.toml', 'cargo test'],
  ['go.mod', 'go test ./...'],
  ['uv.lock', 'uv run pytest', /^name = "pytest"/m],
  ['poetry.lock', 'poetry run pytest', /^name = "pytest"/m],
  ['Pipfile.lock', 'pipenv run pytest', /"pytest":/],
  ['pyproject.toml', 'pytest', /pytest/],
  ['pytest.ini', 'pytest'],
  ['setup.cfg', 'pytest', /^\[tool:pytest\]/m],
  ['tox.ini', 'pytest', /\bpy\.?test\b/],
  // Beside these two, a Makefile is usually generated, or a wrapper that builds less.
  ['CMakeLists.txt', CTEST, /^[^#\n]*\b(?:enable_testing|add_test|include\s*\(\s*CTest)\b/im],
  ['meson.build', 'meson setup .meson && meson test -C .meson --print-errorlogs', MESON_TESTS],
  ['Makefile', 'make test', /^test *:(?!=)/m],
  ['.rspec', 'bundle exec rspec'],
  ['composer.json', 'composer test', /"test"\s*:/],
  ['mix.exs', 'mix test'],
  ['gradlew', './gradlew test'],
  ['pom.xml', 'mvn test'],
];

/** The usual names of the scripts and make targets that judge code without running it. */
const STATIC_CHECKS = [
  ['types', ['typecheck', 'type-check', 'check-types', 'check:types', 'types:check', 'test:types']],
  ['lint', ['lint:check', 'lint']],
] as const;

/** A script that rewrites files or never ends cannot serve as a check. */
const NOT_A_CHECK = /--(?:fix|write|apply|watch)\b|\s-w\b|[:-]fix\b/;

/** Reads the files at the top of a project. It runs nothing. */
export function findProjectCommands(dir: string): ProjectCommands {
  const node = findNodeCommands(dir);
  const installs = [node.setup ?? [], commandsFor(dir, OTHER_INSTALLS)].flat();
  const others = [
    ...commandsFor(dir, OTHER_TESTS).map((found) => ({ ...found, kind: 'tests' as const })),
    ...STATIC_CHECKS.flatMap(([kind, names]) =>
      commandsFor(dir, names.map(makeTarget)).map((found) => ({ ...found, kind })),
    ),
  ];
  const found = [...node.checks, ...others];
  return {
    setup: installs[0] && {
      command: installs.map(({ command }) => command).join(' && '),
      source: installs.map(({ source }) => source).join(', '),
    },
    checks: ['tests', 'types', 'lint'].flatMap(
      (wanted) => found.find(({ kind }) => kind === wanted) ?? [],
    ),
  };
}

export function inspectProject(dir: string): ProjectFacts {
  const { setup, checks } = findProjectCommands(dir);
  return {
    testCommand: checks.find(({ kind }) => kind === 'tests')?.command,
    setupCommand: setup?.command,
    isRepository: repositoryFolders(dir).length > 0,
  };
}

function findNodeCommands(dir: string): ProjectCommands {
  const source = 'package.json';
  const { scripts, dependencies, devDependencies } = readPackage(path.join(dir, source));
  if (!scripts && !dependencies && !devDependencies) return { setup: undefined, checks: [] };
  // A package of a workspace has its lockfile in a folder above.
  const [locked] = [dir, ...repositoryFolders(dir)].flatMap((folder) =>
    commandsFor(folder, NODE_INSTALLS),
  );
  const [manager = 'npm'] = locked?.command.split(' ') ?? [];
  const script = (name: string): string =>
    isMapping(scripts) && typeof scripts[name] === 'string' ? scripts[name] : '';

  const checks: ProjectCheck[] = [];
  // `npm init` writes a test script that only fails, and `bun test` would ignore the script.
  if (script('test') && !script('test').includes('no test specified')) {
    const command = `${manager === 'bun' ? 'bun run' : manager} test`;
    checks.push({ command, kind: 'tests', source });
  }
  const runByTests = ['pretest', 'test', 'posttest'].flatMap((name) =>
    script(name).split(/[\s;&]+/),
  );
  for (const [kind, names] of STATIC_CHECKS) {
    const name = names.find((each) => script(each) && !NOT_A_CHECK.test(script(each)));
    if (name && !runByTests.includes(name))
      checks.push({ command: `${manager} run ${name}`, kind, source });
  }
  const unlocked = { command: 'npm install --no-package-lock', source };
  return { setup: locked ?? ((dependencies ?? devDependencies) ? unlocked : undefined), checks };
}

function makeTarget(name: string): Sign {
  const rewritingRecipe = `(?:\\n\\t.*)*?\\n\\t.*(?:${NOT_A_CHECK.source})`;
  return [
    'Makefile',
    `make ${name}`,
    new RegExp(`^${name} *:(?!=)(?!.*\\r?${rewritingRecipe})`, 'm'),
  ];
}

function readPackage(file: string): Readonly<Record<string, unknown>> {
  try {
    const value: unknown = JSON.parse(read(file));
    return isMapping(value) ? value : {};
  } catch {
    // No package manager could use it either.
    return {};
  }
}

function commandsFor(dir: string, signs: readonly Sign[]): SourcedCommand[] {
  return signs.flatMap(([source, command, content]) => {
    const file = path.join(dir, source);
    const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    return isFile && (content?.test(read(file)) ?? true) ? { command, source } : [];
  });
}

function read(file: string): string {
  return new TextDecoder().decode(fs.readFileSync(file));
}
