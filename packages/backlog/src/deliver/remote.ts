import { RouterError } from '@cli-router/core/internal';
import type { Git } from '@cli-router/git/internal';
import { currentBranch } from './repository.js';

export interface Destination {
  readonly remote: string;
  /** The current branch's upstream. Without one, `gh` takes the repository's default branch. */
  readonly base: string | undefined;
}

/** Where `git push` would send the current branch. @throws {RouterError} if that is not clear. */
export async function findDestination(git: Git): Promise<Destination> {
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
  if (remote !== undefined) return { remote, base: upstream?.replace(/^refs\/heads\//, '') };
  throw new RouterError(
    'git',
    remotes.length === 0
      ? 'This repository has no remote to push to.'
      : `Git's remote.pushDefault must say which remote to push to: ${remotes.join(', ')}.`,
  );
}
