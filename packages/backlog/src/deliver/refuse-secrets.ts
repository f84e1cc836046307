import { RouterError, shortCommit, type Config, type Place } from '@cli-router/core/internal';
import type { Repository } from '@cli-router/git/internal';
import { learnSecrets, Secrets, secretsIn } from '@cli-router/workflow/internal';
import type { Deliverer, WorkCommit } from './delivery.js';

/**
 * A hold covers the whole change of a run that succeeded. It does not cover a secret that one stage
 * committed and the next took out, or the work of a run that stopped.
 * @throws {RouterError} if a run's commits hold a secret that nobody has accepted.
 */
export async function refuseSecrets(
  repository: Repository,
  options: Place & { readonly config: Config },
  { kind, id, hasSucceeded }: Deliverer,
  commits: readonly WorkCommit[],
): Promise<void> {
  const [first] = commits;
  if (kind !== 'run' || !first) return;
  const secrets = new Secrets(options.config, options.env, options.cwd);
  await learnSecrets(secrets, repository, options);
  const between = async (oldest: WorkCommit, newest: WorkCommit): Promise<string[]> => {
    const change = { from: `${oldest.commit}^`, to: newest.commit };
    const found = await secretsIn(secrets, repository.git, change);
    return found.map(({ name, file }) => `${name} in ${file}`);
  };

  const accepted = hasSucceeded ? await between(first, commits.at(-1) ?? first) : [];
  for (const each of commits) {
    const [secret] = (await between(each, each)).filter((found) => !accepted.includes(found));
    if (secret === undefined) continue;
    throw new RouterError(
      'usage',
      `Nothing was pushed: the commit ${shortCommit(each.commit)} of run ${id} holds a secret, ${secret}. Take it out of the branch's history, or merge the run here and push it yourself.`,
    );
  }
}
