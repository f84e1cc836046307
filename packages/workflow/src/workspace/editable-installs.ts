// A package that Python has as an editable install is imported from the user's checkout, wherever a
// check runs. In a worktree, the same folders of that worktree have to be found first.
import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import { readableNames } from './ignored-files.js';

/** Variables whose folders decide which code is loaded. */
const SEARCH_PATHS = ['PYTHONPATH', 'NODE_PATH', 'RUBYLIB', 'PERL5LIB'];
/** Each of these names the folder of an editable install: as a line, or as a string in Python. */
const EDITABLE_RECORD = /\.(?:pth|egg-link)$|^_+editable_.*\.py$|^_\w+\.py$/;

const found = new WeakMap<Environment, Map<string, string[]>>();

/** The variables that make a process in the worktree `top` load its code, and not that of `checkout`. */
export function searchPathsFor(env: Environment, checkout: string, top: string): Environment {
  const inWorktree = (folder: string): string => {
    const relative = relativeInside(checkout, folder);
    return relative === undefined || isInstalled(relative) ? folder : path.join(top, relative);
  };
  const known = found.get(env) ?? new Map<string, string[]>();
  const editable = known.get(checkout) ?? editableFolders(env, checkout);
  found.set(env, known.set(checkout, editable));
  return Object.fromEntries(
    SEARCH_PATHS.flatMap((name) => {
      const folders = [
        ...(env[name]?.split(path.delimiter) ?? []),
        ...(name === 'PYTHONPATH' ? editable : []),
      ];
      return folders.length > 0 ? [[name, folders.map(inWorktree).join(path.delimiter)]] : [];
    }),
  );
}

/** The folders of the checkout from which some Python on the PATH imports. No Python is started. */
function editableFolders(env: Environment, checkout: string): string[] {
  const records = sitePackages(env, checkout).flatMap((dir) =>
    readableNames(dir).flatMap((name) => (EDITABLE_RECORD.test(name) ? path.join(dir, name) : [])),
  );
  const folders = records.flatMap((file) => foldersNamedIn(file));
  return [...new Set(folders)].filter((folder) => {
    const relative = relativeInside(checkout, folder);
    return relative !== undefined && !isInstalled(relative);
  });
}

function sitePackages(env: Environment, checkout: string): string[] {
  const programs = ['python', 'python3', 'pytest'].flatMap(
    (name) => findProgram(name, { cwd: checkout, env }) ?? [],
  );
  const pyenv = programs.filter((file) => path.basename(path.dirname(file)) === 'shims');
  const versions = pyenv.map((shim) => path.resolve(shim, '..', '..', 'versions'));
  const prefixes = [
    ...[env.VIRTUAL_ENV, env.CONDA_PREFIX, env.HOME && path.join(env.HOME, '.local')].flatMap(
      (dir) => dir ?? [],
    ),
    ...['.venv', 'venv'].map((name) => path.join(checkout, name)),
    ...programs.map((file) => path.resolve(file, '..', '..')),
    ...versions.flatMap((dir) => readableNames(dir).map((name) => path.join(dir, name))),
  ];
  // Debian's Python in /usr installs into /usr/local.
  return [...new Set(prefixes.flatMap((prefix) => [prefix, path.join(prefix, 'local')]))].flatMap(
    (prefix) => {
      const libraries = readableNames(path.join(prefix, 'lib')).filter((name) =>
        /^py(?:thon|py)\d/.test(name),
      );
      return [
        ...libraries.map((name) => path.join(prefix, 'lib', name)),
        path.join(prefix, 'Lib'),
      ].flatMap((dir) => ['site-packages', 'dist-packages'].map((name) => path.join(dir, name)));
    },
  );
}

function foldersNamedIn(file: string): string[] {
  const text = fs.statSync(file, { throwIfNoEntry: false })?.isFile()
    ? fs.readFileSync(file, 'utf8')
    : '';
  if (!file.endsWith('.py')) return text.split(/\r?\n/).filter((line) => path.isAbsolute(line));
  // A finder maps a module's name to its own file or folder, and Python searches the folder above.
  return [...text.matchAll(/['"]([\w.]+)['"][:,] *['"]([^'"]+)['"]/g)]
    .filter(([, , target = '']) => path.isAbsolute(target))
    .map(([, name = '', target = '']) =>
      path.resolve(target.replace(/[/\\]__init__\.py$/, ''), ...name.split('.').map(() => '..')),
    );
}

function relativeInside(top: string, folder: string): string | undefined {
  if (!path.isAbsolute(folder) || !fs.existsSync(folder)) return undefined;
  const relative = path.relative(top, fs.realpathSync(folder));
  return relative.startsWith('..') || path.isAbsolute(relative) ? undefined : relative;
}

/** Other people's packages, which a worktree may not have a copy of. */
function isInstalled(relative: string): boolean {
  return /(?:^|[/\\])(?:\.?venv|site-packages|node_modules)(?:$|[/\\])/.test(relative);
}
