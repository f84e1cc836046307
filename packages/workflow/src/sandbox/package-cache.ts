// Confined package managers keep their downloads apart from the user's, which they could poison.
import fs from 'node:fs';
import path from 'node:path';
import { digest, resolvePath, storing, type Place } from '@cli-router/core/internal';
import { readOrEmpty, withoutLogins } from './credentials.js';

/** The folder in the cache that each variable is to name. */
const FOLDERS = {
  XDG_CACHE_HOME: 'xdg',
  npm_config_cache: 'npm',
  npm_config_devdir: 'node-gyp',
  YARN_GLOBAL_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'poetry',
  CARGO_HOME: 'cargo',
  GOPATH: 'go',
  GOMODCACHE: 'go/pkg/mod',
  GOCACHE: 'go-build',
  GRADLE_USER_HOME: 'gradle',
  MAVEN_USER_HOME: 'maven',
  NUGET_PACKAGES: 'nuget',
  CCACHE_DIR: 'ccache',
};

/** Only for projects that use pnpm, since npm warns of a setting that it does not know. */
const PNPM_FOLDERS = {
  PNPM_HOME: 'pnpm',
  npm_config_store_dir: 'pnpm/store',
  pnpm_config_store_dir: 'pnpm/store',
};

/** These two keep their settings beside their downloads, so the cache links to the user's. */
const SETTINGS = [
  ['CARGO_HOME', '~/.cargo', ['config.toml', 'config', 'credentials.toml']],
  ['GRADLE_USER_HOME', '~/.gradle', ['gradle.properties', 'init.gradle', 'init.d']],
] as const;

/** Browsers that the user has installed for tests, which stay where they are. */
const BROWSERS = { PLAYWRIGHT_BROWSERS_PATH: 'ms-playwright', CYPRESS_CACHE_FOLDER: 'Cypress' };

export interface PackageCache {
  readonly dir: string;
  /** What sends each package manager there. */
  readonly variables: Readonly<Record<string, string>>;
}

/**
 * Makes a cache of the project at `top`, if there is none yet. Clean worktrees have their own: in a
 * shared one, an agent could edit a package or a build tool's settings, and so forge a verdict.
 */
export function openPackageCache(top: string, place: Place, { isClean = false }): PackageCache {
  const dir = path.join(projectFolder(top, place), isClean ? 'checks' : 'agents');
  storing(dir, () => {
    // Once a confined process has been in it, a link that it left could lead our writes anywhere.
    if (fs.mkdirSync(dir, { recursive: true, mode: 0o700 }) !== undefined) linkSettings(dir, place);
  });
  const usesPnpm = [top, place.cwd].some((folder) =>
    ['pnpm-lock.yaml', 'pnpm-workspace.yaml'].some((name) =>
      fs.existsSync(path.join(folder, name)),
    ),
  );
  const folders = Object.entries({ ...FOLDERS, ...(usesPnpm && PNPM_FOLDERS) });
  // From 3.9, Maven also reads a second repository, which has what the user installed by hand.
  const maven = `-Dmaven.repo.local=${path.join(dir, 'maven/repository')} -Dmaven.repo.local.tail=${resolvePath('~/.m2/repository', place)}`;
  const variables = {
    ...Object.fromEntries(folders.map(([name, folder]) => [name, path.join(dir, folder)])),
    ...installedBrowsers(place),
    MAVEN_OPTS: `${place.env.MAVEN_OPTS ?? ''} ${maven}`.trim(),
  };
  return { dir, variables };
}

/**
 * Makes a copy of a settings file without its logins. With the file merely hidden, npm would fetch
 * the company's private names from the public registry, and Maven would not start.
 */
export function copyWithoutLogins(file: string, top: string, place: Place): string {
  const copy = path.join(projectFolder(top, place), `settings-${digest(file, 8)}`);
  const text = withoutLogins(readOrEmpty(file));
  if (!fs.existsSync(copy) || readOrEmpty(copy) !== text)
    storing(copy, () => fs.writeFileSync(copy, text, { mode: 0o600 }));
  return copy;
}

function projectFolder(top: string, place: Place): string {
  return resolvePath(`~/.cli-router/sandbox/${digest(top).slice(0, 16)}`, place);
}

function linkSettings(dir: string, place: Place): void {
  for (const [variable, usual, names] of SETTINGS) {
    const theirs = resolvePath(place.env[variable] ?? usual, place);
    const ours = path.join(dir, FOLDERS[variable]);
    fs.mkdirSync(ours);
    for (const name of names) fs.symlinkSync(path.join(theirs, name), path.join(ours, name));
  }
}

function installedBrowsers(place: Place): Record<string, string> {
  const caches = resolvePath(place.env.XDG_CACHE_HOME ?? '~/.cache', place);
  const found = Object.entries(BROWSERS)
    .map(([name, folder]) => [name, place.env[name] ?? path.join(caches, folder)] as const)
    .filter(([, folder]) => fs.existsSync(folder));
  return Object.fromEntries(found);
}
