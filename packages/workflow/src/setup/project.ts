import fs from 'node:fs';
import path from 'node:path';
import { isMapping, repositoryFolders } from '@cli-router/core/internal';

/** What a starter config needs to know about a project. */
export interface ProjectFacts {
  readonly testCommand?: string | undefined;
  /** Installs its dependencies in a fresh checkout. */
  readonly setupCommand?: string | undefined;
  /** Without git, the checks that need it are left out. */
  readonly isRepository?: boolean | undefined;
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

const OTHER_TESTS: readonly Sign[] = [
  ['Cargo.toml', 'cargo test'],
  ['go.mod', 'go test ./...'],
  ['uv.lock', 'uv run pytest', /^name = "pytest"/m],
  ['poetry.lock', 'poetry run pytest', /^name = "pytest"/m],
  ['Pipfile.lock', 'pipenv run pytest', /"pytest":/],
  ['pyproject.toml', 'pytest', /pytest/],
  ['pytest.ini', 'pytest'],
  ['Makefile', 'make test', /^test *:(?!=)/m],
  ['.rspec', 'bundle exec rspec'],
  ['composer.json', 'composer test', /"test"\s*:/],
  ['mix.exs', 'mix test'],
  ['gradlew', './gradlew test'],
  ['pom.xml', 'mvn test'],
];

/** Reads the files at the top of a project. It runs nothing. */
export function inspectProject(dir: string): ProjectFacts {
  const folders = repositoryFolders(dir);
  const node = inspectNodeProject(dir, folders.length > 0 ? folders : [dir]);
  const installs = [node.setupCommand, ...commandsFor(dir, OTHER_INSTALLS)].filter(Boolean);
  return {
    testCommand: node.testCommand ?? commandsFor(dir, OTHER_TESTS)[0],
    setupCommand: installs.length > 0 ? installs.join(' && ') : undefined,
    isRepository: folders.length > 0,
  };
}

function inspectNodeProject(dir: string, folders: readonly string[]): ProjectFacts {
  const { scripts, dependencies, devDependencies } = readPackage(dir);
  if (!scripts && !dependencies && !devDependencies) return {};
  // A package of a workspace has its lockfile in a folder above.
  const [locked] = folders.flatMap((folder) => commandsFor(folder, NODE_INSTALLS));
  const [manager = 'npm'] = locked?.split(' ') ?? [];
  const script = isMapping(scripts) ? scripts.test : undefined;
  // `npm init` writes a test script that only fails, and `bun test` would ignore the script.
  const hasTests = typeof script === 'string' && !script.includes('no test specified');
  const unlocked = (dependencies ?? devDependencies) ? 'npm install --no-package-lock' : undefined;
  return {
    testCommand: hasTests ? `${manager === 'bun' ? 'bun run' : manager} test` : undefined,
    setupCommand: locked ?? unlocked,
  };
}

function readPackage(dir: string): Readonly<Record<string, unknown>> {
  try {
    const value: unknown = JSON.parse(read(path.join(dir, 'package.json')));
    return isMapping(value) ? value : {};
  } catch {
    // No package manager could use it either.
    return {};
  }
}

function commandsFor(dir: string, signs: readonly Sign[]): string[] {
  return signs.flatMap(([name, command, content]) => {
    const file = path.join(dir, name);
    const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    return isFile && (content?.test(read(file)) ?? true) ? command : [];
  });
}

function read(file: string): string {
  return new TextDecoder().decode(fs.readFileSync(file));
}
