// `worktree_setup`: running it, and knowing when what it installed is out of date.
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import { readFileAt, type Repository } from '@cli-router/git/internal';
import type { RunFolder } from '@cli-router/store/internal';
import { startedScripts } from '../project/scripts.js';
import { runShell, shellFailure, type Launcher, type Workspace } from './workspace.js';

const DEPENDENCY_FILES = new Set([
  ...['package.json', 'package-lock.json', 'npm-shrinkwrap.json', '.npmrc', 'yarn.lock'],
  ...['pnpm-lock.yaml', 'pnpm-workspace.yaml', 'bun.lock', 'bun.lockb', 'deno.json', 'deno.lock'],
  ...['pyproject.toml', 'setup.py', 'setup.cfg', 'uv.lock', 'poetry.lock', 'Pipfile'],
  ...['Pipfile.lock', 'Cargo.toml', 'Cargo.lock', 'go.mod', 'go.sum', 'Gemfile', 'Gemfile.lock'],
  ...['composer.json', 'composer.lock', 'mix.exs', 'mix.lock', 'pubspec.yaml', 'pubspec.lock'],
  ...['.gitmodules', '.yarnrc', '.yarnrc.yml', '.pnpmfile.cjs'],
]);
const PATCH = /(?:^|\/)patches\/|\.patch$/;
const NODE_INSTALLER = /\b(?:npm|pnpm|yarn|bun)\b/;
/** Each of those runs this unasked, beside the install scripts that any call leads to. */
const LIFECYCLE = 'npm run prepare';

export class SetupError extends RouterError {
  readonly command: string;
  /** The file that has its output. */
  readonly output: string;

  constructor(how: string, command: string, output: string) {
    super('usage', `worktree_setup ${how}; its output is in ${path.basename(output)}`);
    this.command = command;
    this.output = output;
  }
}

/** @throws {SetupError} if it fails, or outlasts `setup_timeout_seconds`. */
export async function runSetup(
  { host, secrets, logs }: Launcher & { readonly logs: RunFolder },
  worktree: Workspace,
  signal: AbortSignal | undefined,
  isBaseline: boolean | undefined,
): Promise<void> {
  const { worktreeSetup: line, setupTimeoutSeconds: timeoutSeconds } = host.config.defaults;
  if (line === undefined) return;
  const output = logs.nameBeside(path.basename(worktree.dir), '.setup.log');
  const request = { line, folder: logs, output, timeoutSeconds, signal, isBaseline };
  const result = await runShell(worktree, { purpose: 'setup', ...request });
  const failed =
    result.ending === 'timed_out'
      ? `took longer than setup_timeout_seconds (${timeoutSeconds})`
      : shellFailure(result);
  if (failed === undefined) return;
  if (signal?.aborted) throw new RouterError('usage', 'worktree_setup was interrupted.');
  throw new SetupError(failed, secrets.redact(line), logs.path(output));
}

/** Tells the files that a setup reads at a commit. A change to one leaves what it made out of date. */
export async function inputsOfSetup(
  { git, prefix }: Repository,
  line: string | undefined,
  commit: string,
): Promise<(file: string) => boolean> {
  if (line === undefined) return () => false;
  const folder = prefix.replace(/\/$/, '');
  const lines = NODE_INSTALLER.test(line) ? [line, LIFECYCLE] : [line];
  // The search reads each script, and each file such as a Makefile that leads to one.
  const read = new Set<string>();
  await startedScripts(
    lines.map((each) => ({ line: each, folder })),
    async (file) => {
      read.add(file);
      return (await readFileAt(git, commit, file))?.toString();
    },
  );
  return (file) => read.has(file) || namesDependencies(file) || PATCH.test(file);
}

/** A manifest, a lock file or a package manager's settings. */
export function namesDependencies(file: string): boolean {
  const name = path.posix.basename(file);
  return DEPENDENCY_FILES.has(name) || /^requirements.*\.txt$/.test(name);
}
