import path from 'node:path';

const NAMES = new Set([
  ...[
    'package.json',
    'package-lock.json',
    'npm-shrinkwrap.json',
    'pnpm-lock.yaml',
    'pnpm-workspace.yaml',
  ],
  ...['yarn.lock', 'bun.lock', 'bun.lockb', 'deno.json', 'deno.lock'],
  ...[
    'pyproject.toml',
    'setup.py',
    'setup.cfg',
    'uv.lock',
    'poetry.lock',
    'Pipfile',
    'Pipfile.lock',
  ],
  ...['Cargo.toml', 'Cargo.lock', 'go.mod', 'go.sum', 'Gemfile', 'Gemfile.lock'],
  ...['composer.json', 'composer.lock', 'mix.exs', 'mix.lock', 'pubspec.yaml', 'pubspec.lock'],
  '.gitmodules',
]);

/** Whether a change to this file may leave what `worktree_setup` installed out of date. */
export function namesDependencies(file: string): boolean {
  const name = path.posix.basename(file);
  return NAMES.has(name) || /^requirements.*\.txt$/.test(name);
}
