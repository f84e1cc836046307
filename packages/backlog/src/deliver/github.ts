// The only two commands that reach a remote.
import { RouterError, type Place } from '@cli-router/core/internal';
import type { CapturedResult, Supervisor } from '@cli-router/engine/internal';

export interface Caller extends Place {
  readonly supervisor: Supervisor;
  readonly signal?: AbortSignal | undefined;
}

interface Request {
  readonly branch: string;
  readonly base: string | undefined;
  readonly title: string;
  readonly body: string;
}

/** Neither has a terminal, so it must fail where it would ask. */
const NO_QUESTIONS = { GIT_TERMINAL_PROMPT: '0', GH_PROMPT_DISABLED: '1' };
const ALREADY_OPEN = /a pull request for branch .* already exists:\s+(\S+)/;

/** With the user's hooks, unlike our other calls of git: Git LFS uploads its files in one. */
export async function push(
  caller: Caller,
  { remote, branch, commit }: Readonly<Record<'remote' | 'branch' | 'commit', string>>,
): Promise<void> {
  const command = [
    'git',
    'push',
    '--no-follow-tags',
    '--',
    remote,
    `${commit}:refs/heads/${branch}`,
  ];
  const result = await call(caller, command, '');
  if (result.exitCode !== 0) throw new RouterError('git', `git push failed: ${reasonOf(result)}`);
}

export async function createPullRequest(
  caller: Caller,
  { branch, base, title, body }: Request,
): Promise<{ url: string; was_open: boolean }> {
  const flags = [`--head=${branch}`, ...(base ? [`--base=${base}`] : []), `--title=${title}`];
  const result = await call(caller, ['gh', 'pr', 'create', ...flags, '--body-file', '-'], body);
  if (result.exitCode === 0)
    return { url: result.stdout.toString().trim().split('\n').at(-1) ?? '', was_open: false };
  const [, url] = ALREADY_OPEN.exec(result.stderr.toString()) ?? [];
  if (url !== undefined) return { url, was_open: true };
  throw new RouterError(
    'git',
    `${branch} was pushed, but gh opened no pull request: ${reasonOf(result)}`,
  );
}

function call(
  { supervisor, cwd, env, signal }: Caller,
  command: readonly string[],
  data: string,
): Promise<CapturedResult> {
  const request = { command, cwd, env: { ...env, ...NO_QUESTIONS }, stdin: { data }, signal };
  return supervisor.capture(request);
}

function reasonOf({ detail, stderr, exitCode }: CapturedResult): string {
  return detail ?? (stderr.toString().trim().slice(-2000) || `exit code ${exitCode}`);
}
