import { RouterError } from '@cli-router/core/internal';
import {
  fastForward,
  rememberCopies,
  treeOf,
  unmergedCommits,
  type Git,
} from '@cli-router/git/internal';
import { idsOf, stack, type Clash, type Gathered } from './gather.js';
import type { WorkCommit } from './own-commits.js';

export interface Brought {
  /** What the branch has gained, by their ids there. Empty after a clash, and if it had them all. */
  readonly commits: readonly WorkCommit[];
  /** No check has seen the files as they now are, since other commits came or were left out. */
  readonly is_new_combination: boolean;
  /** If set, nothing has changed. */
  readonly clash: Clash | null;
}

const NOTHING: Brought = { commits: [], is_new_combination: false, clash: null };

/** Puts the missing commits on the current branch. */
export async function bring(
  git: Git,
  { commits: chosen, missing }: Gathered,
  {
    head,
    signal,
  }: { readonly head: string | undefined; readonly signal?: AbortSignal | undefined },
): Promise<Brought> {
  if (missing.length === 0) {
    // That a squash has brought them can be seen now, but not after later edits.
    const squashed = await unmergedCommits(git, idsOf(chosen));
    await rememberCopies(git, new Map(squashed.map((commit) => [commit, head ?? commit])));
    return NOTHING;
  }
  const stacked = await stack(git, missing, head);
  if ('clash' in stacked) return { ...NOTHING, ...stacked };
  const { tip, copies } = stacked;
  const checked = await treeOf(git, missing.at(-1)?.commit ?? tip);
  const isChecked = checked === (await treeOf(git, tip));

  if (signal?.aborted)
    throw new RouterError('git', 'The merge was interrupted; nothing has changed.');
  // First, so that after a kill the copies are known for what they are.
  await rememberCopies(git, copies);
  if (tip === head) return NOTHING;
  const files = await fastForward(git, tip);
  if (files.length > 0)
    return { ...NOTHING, clash: { files, against: 'uncommitted_work', at: null } };
  const commits = missing
    .map((each) => ({ ...each, commit: copies.get(each.commit) ?? each.commit }))
    .filter(({ commit }, at, all) => commit !== (all[at - 1]?.commit ?? head));
  return { commits, is_new_combination: !isChecked, clash: null };
}
