import { RouterError, type Place } from '@cli-router/core/internal';
import { createSupervisor, type Supervisor } from '@cli-router/engine/internal';
import { Repository, type Git } from '@cli-router/git/internal';

/** @throws {RouterError} outside a repository. */
export async function withRepository<Result>(
  { cwd, env, signal }: Place & { readonly signal?: AbortSignal | undefined },
  use: (repository: Repository, supervisor: Supervisor) => Promise<Result>,
): Promise<Result> {
  const supervisor = createSupervisor();
  try {
    const repository = await Repository.find(supervisor, { cwd, env }, { signal });
    if (!repository) throw new RouterError('git', `${cwd} is not in a git repository.`);
    return await use(repository, supervisor);
  } finally {
    supervisor.close();
  }
}

/** `undefined` while HEAD is detached. */
export async function currentBranch(git: Git): Promise<string | undefined> {
  return (await git.ask(['symbolic-ref', '--quiet', 'HEAD']))?.slice('refs/heads/'.length);
}
