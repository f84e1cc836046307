import fs from 'node:fs';
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import type { Git } from '@cli-router/git/internal';

/** What git keeps in its folder while each is unfinished. */
const UNDER_WAY = {
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
};

/** `undefined` while HEAD is detached. */
export async function currentBranch(git: Git): Promise<string | undefined> {
  return (await git.ask(['symbolic-ref', '--quiet', 'HEAD']))?.slice('refs/heads/'.length);
}

/** @throws {RouterError} if the checkout is in no state to take commits. */
export async function branchToMergeInto(git: Git): Promise<string> {
  const gitDir = await git.run(['rev-parse', '--absolute-git-dir']);
  for (const [name, what] of Object.entries(UNDER_WAY)) {
    if (fs.existsSync(path.join(gitDir, name)))
      throw new RouterError('git', `A ${what} is under way here. Finish or abort it first.`);
  }
  const branch = await currentBranch(git);
  if (branch !== undefined) return branch;
  throw new RouterError('git', 'HEAD is detached. Switch to the branch that is to get the work.');
}
