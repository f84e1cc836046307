// The remote to which work is pushed. Nothing else of ours pushes.
import { RouterError, type Place } from '@cli-router/core/internal';
import type { CapturedResult, Supervisor } from '@cli-router/engine/internal';
import type { Git } from '@cli-router/git/internal';
import { currentBranch } from './repository.js';

/** What it takes to run git or gh as the user. */
export interface Caller extends Place {
  readonly supervisor: Supervisor;
  readonly signal?: AbortSignal | undefined;
}

export interface Destination {
  readonly remote: string;
  /** Where pushes to it go. */
  readonly url: string;
  /** As gh names it, `HOST/OWNER/NAME`; `undefined` for a remote that is a folder. */
  readonly repository: string | undefined;
  /** The current branch's upstream. Without one, gh takes the repository's default branch. */
  readonly base: string | null;
}

/** Neither git nor gh has a terminal, so each must fail where it would ask. */
const NO_QUESTIONS = { GIT_TERMINAL_PROMPT: '0', GH_PROMPT_DISABLED: '1' };
const WEB_URL = /^https?:\/\/(?:[^/]*@)?([^/]+)\/([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/;
const SSH_URL =
  /^(?:(?:git\+)?ssh:\/\/(?:[^/]*@)?(\w[\w.-]*)(?::\d+)?\/|(?:[^/]*@)?(\w[\w.-]+):\/?)([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/;

/** Where `git push` would send the current branch. @throws {RouterError} if that is not clear. */
export async function findDestination(git: Git, caller: Caller): Promise<Destination> {
  const branch = (await currentBranch(git)) ?? 'HEAD';
  const setting = (name: string): Promise<string | undefined> => git.ask(['config', '--get', name]);
  const [remotes, upstream, ...preferred] = await Promise.all([
    git.run(['remote']).then((names) => names.split('\n').filter(Boolean)),
    setting(`branch.${branch}.merge`),
    setting(`branch.${branch}.pushRemote`),
    setting('remote.pushDefault'),
    setting(`branch.${branch}.remote`),
  ]);
  const sole = remotes.length === 1 ? remotes[0] : undefined;
  const remote = [...preferred, 'origin', sole].find((name) => name && remotes.includes(name));
  if (remote === undefined) {
    throw new RouterError(
      'git',
      remotes.length === 0
        ? 'This repository has no remote to push to.'
        : `Git's remote.pushDefault must say which remote to push to: ${remotes.join(', ')}.`,
    );
  }
  const url = await git.run(['remote', 'get-url', '--push', '--', remote]);
  // `insteadOf` may send a push to a mirror that has no name on GitHub.
  const written =
    (await setting(`remote.${remote}.pushurl`)) ?? (await setting(`remote.${remote}.url`));
  const repository =
    (await repositoryAt(url, caller)) ?? (await repositoryAt(written ?? '', caller));
  return { remote, url, repository, base: upstream?.replace(/^refs\/heads\//, '') ?? null };
}

/** `HOST/OWNER/NAME`, or `undefined` for a URL of any other form. */
export async function repositoryAt(url: string, caller: Caller): Promise<string | undefined> {
  const [, webHost, webPath] = WEB_URL.exec(url) ?? [];
  if (webHost && webPath) return `${webHost.replace(/^www\./, '')}/${webPath}`;
  const [, longHost, shortHost, path] = SSH_URL.exec(url) ?? [];
  const alias = longHost ?? shortHost;
  if (alias === undefined || path === undefined) return undefined;
  // People with two accounts name the host in their ssh config. `-G` only prints that config.
  const config = await runAsUser(caller, ['ssh', '-G', alias]);
  const host = /^hostname (\S+)/m.exec(config.stdout.toString())?.[1] ?? alias;
  return `${host.replace(/^ssh\.(?=github\.com$)/, '')}/${path}`;
}

/** The commit that the remote's branch is at, or `undefined` if it has no such branch. */
export async function remoteTip(
  caller: Caller,
  { url }: Destination,
  branch: string,
): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const result = await runAsUser(caller, ['git', 'ls-remote', '--', url, ref]);
  if (result.exitCode !== 0)
    throw new RouterError('git', `git cannot reach the remote: ${reasonOf(result)}`);
  const lines = result.stdout.toString().split('\n');
  return lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0];
}

/**
 * Moves the remote's branch, and only if it is still at `from`. The user's hooks run, unlike in our
 * other calls of git, since Git LFS uploads its files in one.
 */
export async function push(
  caller: Caller,
  { remote }: Destination,
  move: { readonly branch: string; readonly from: string | undefined; readonly to: string },
): Promise<void> {
  const { branch, from = '', to } = move;
  const ref = `refs/heads/${branch}`;
  const flags = ['--no-follow-tags', `--force-with-lease=${ref}:${from}`];
  const result = await runAsUser(caller, ['git', 'push', ...flags, '--', remote, `${to}:${ref}`]);
  if (result.exitCode !== 0) throw new RouterError('git', `git push failed: ${reasonOf(result)}`);
}

export function runAsUser(
  { supervisor, cwd, env, signal }: Caller,
  command: readonly string[],
  { data = '', timeoutSeconds }: { readonly data?: string; readonly timeoutSeconds?: number } = {},
): Promise<CapturedResult> {
  // These variables would have gh colour its JSON.
  const plain = { CLICOLOR_FORCE: undefined, GH_FORCE_TTY: undefined };
  return supervisor.capture({
    command,
    cwd,
    env: { ...env, ...plain, ...NO_QUESTIONS },
    stdin: { data },
    timeoutSeconds,
    signal,
  });
}

export function reasonOf({ detail, stderr, exitCode }: CapturedResult): string {
  return detail ?? (stderr.toString().trim().slice(-2000) || `exit code ${exitCode}`);
}
