// The project's git hooks judge each commit that the router makes, as they would one of the user's.
import fs from 'node:fs';
import path from 'node:path';
import type { ProcessResult } from '@cli-router/engine/internal';
import { listAbout, statOf, type Repository } from '@cli-router/git/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { Workspace } from '../workspace/workspace.js';

const HOOK_NAMES = ['pre-commit', 'commit-msg'] as const;
const TIMEOUT_SECONDS = 600;

export interface HookCheck {
  readonly type: 'hook';
  readonly name: (typeof HOOK_NAMES)[number];
  /** A path from the top is that of a file in the tree. */
  readonly file: string;
  /** The commit's parent. */
  readonly parent: string;
  readonly message?: string | undefined;
}

/** A commit that is about to be made. */
export interface PlannedCommit {
  readonly parent: string;
  readonly message: string;
}

interface HookRequest {
  readonly folder: RunFolder;
  readonly output: string;
  readonly signal: AbortSignal;
  readonly isBaseline: boolean | undefined;
}

/** The hooks that the user's git would run, as the parent has them. */
export async function findHooks(
  repository: Repository,
  { parent, message }: PlannedCommit,
): Promise<HookCheck[]> {
  const { git } = repository;
  const folder = await hooksFolder(repository);
  const inTree = path.relative(git.cwd, folder).replaceAll(path.sep, '/');
  const isOutside = inTree.startsWith('..') || path.isAbsolute(inTree);
  const names = HOOK_NAMES.flatMap((name) => [
    `.husky/${name}`,
    ...(isOutside ? [] : [`${inTree}/${name}`]),
  ]);
  const args = ['ls-tree', '-z', '--name-only', '--full-tree', parent, '--', ...names];
  const tracked = await listAbout(git, [parent], args);
  return HOOK_NAMES.flatMap((name) => {
    // Husky's own folder has only launchers, for hooks that the project may not have.
    const installed = inTree === '.husky/_' ? [] : [path.join(folder, name)].filter(isExecutable);
    const file = tracked.findLast((each) => path.posix.basename(each) === name) ?? installed[0];
    const told = name === 'commit-msg' ? message : undefined;
    return file === undefined ? [] : { type: 'hook', name, file, parent, message: told };
  });
}

/** Runs a hook in a clean worktree, with the worktree's files staged on the commit's parent. */
export function runHook(
  worktree: Workspace,
  { name, file, parent, message }: HookCheck,
  { folder, output, signal, isBaseline }: HookRequest,
): Promise<ProcessResult> {
  const { dir, place } = worktree;
  const log = folder.path(output);
  const isHusky = file.startsWith('.husky/');
  const bin = isHusky ? [path.join(dir, 'node_modules', '.bin')] : [];
  const env = {
    ...place.env,
    PATH: [...bin, place.env.PATH].join(path.delimiter),
    GIT_EDITOR: ':',
  };
  const start = (command: string[], data = ''): Promise<ProcessResult> =>
    worktree.exec({
      purpose: 'hook',
      command,
      cwd: dir,
      env,
      stdin: { data },
      files: { stdout: log, stderr: log },
      timeoutSeconds: TIMEOUT_SECONDS,
      signal,
      isBaseline,
    });
  return folder.fill([output], async () => {
    const staged = await start(['git', 'reset', '--quiet', '--soft', parent]);
    if (staged.exitCode !== 0) return staged;
    const messageFile = path.join(dir, '.git', 'COMMIT_EDITMSG');
    // Code from the change may have run here, and left a link under either name.
    if (!statOf(dir, '.git')?.isDirectory()) return { ...staged, exitCode: 1 };
    fs.rmSync(messageFile, { force: true, recursive: true });
    fs.writeFileSync(messageFile, `${message ?? ''}\n`, { flag: 'wx' });
    const args = name === 'commit-msg' ? [messageFile] : [];
    if (isHusky) return start(['sh', '-e', '-c', HUSKY, file, ...args]);
    // Git knows how to start a hook on every system.
    const hooks = `core.hooksPath=${path.dirname(path.resolve(dir, file))}`;
    return start(['git', '-c', hooks, 'hook', 'run', name, '--', ...args]);
  });
}

/** A hook for Husky before version 9 first reads a file that only Husky's installer makes. */
const HUSKY = `[ -e .husky/_/husky.sh ] || { mkdir -p .husky/_; echo '*' > .husky/_/.gitignore; : > .husky/_/husky.sh; }
exec sh -e "$0" "$@"`;

/** Our own calls of git set `core.hooksPath` on the command line, which comes last. */
async function hooksFolder({ git, commonDir }: Repository): Promise<string> {
  const values = await git.askOnce(['config', '--type=path', '--get-all', 'core.hooksPath']);
  return path.resolve(git.cwd, values?.split('\n').at(-2) ?? path.join(commonDir, 'hooks'));
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
