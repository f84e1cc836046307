import fs from 'node:fs';
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import {
  fastForward,
  headOf,
  rememberCopies,
  settleFastForward,
  unmergedCommits,
  type Git,
  type Repository,
} from '@cli-router/git/internal';
import { lock } from '@cli-router/store/internal';
import { checkCombination, type CheckOptions } from './check-combination.js';
import { idsOf, tasksOf, type Closed, type Deliverer, type WorkCommit } from './delivery.js';
import { findDeliverer } from './find.js';
import { gather, stack, type Clash, type Gathered } from './gather.js';
import { currentBranch, withRepository } from './repository.js';

export interface MergeOptions extends CheckOptions {
  /** The ids of the tasks to bring; by default, all that have landed and are not yet merged. */
  readonly only?: readonly string[] | undefined;
}

interface Brought {
  /** What the branch has gained, by their ids there. Empty after a clash, and if it had them all. */
  readonly commits: readonly WorkCommit[];
  /** Other commits came or were left out, and no check has seen the files as they now are. */
  readonly is_new_combination: boolean;
  /** If set, nothing has changed. */
  readonly clash: Clash | null;
}

export interface MergeResult extends Brought, Closed {
  readonly kind: Deliverer['kind'];
  readonly id: string;
  readonly branch: string;
  /** The user's branch. */
  readonly into: string;
  /** Where it was before; `null` if it had no commit. */
  readonly previous_head: string | null;
  /** The tasks that now count as merged. */
  readonly merged: readonly string[];
  /** The backlog's next start would replay its work onto `into`, and do again what clashes. */
  readonly can_replay: boolean;
}

const NOTHING: Brought = { commits: [], is_new_combination: false, clash: null };

/** The refs that git keeps while each of these is unfinished. A rebase keeps a folder instead. */
const UNDER_WAY = { MERGE_HEAD: 'merge', CHERRY_PICK_HEAD: 'cherry-pick', REVERT_HEAD: 'revert' };

/**
 * Brings a backlog's commits, or a `--worktree` run's own, into the current branch, whole or not at
 * all, and marks the tasks done in their file. After a kill, the same call finishes the job.
 * @throws {RouterError} if there is no such work, or the checkout cannot take it; `check_failed`, if the files
 * would fail the job's checks. A clash is a result.
 */
export async function mergeWork(options: MergeOptions): Promise<MergeResult> {
  const job = findDeliverer(options);
  return withRepository(options, async (repository, supervisor) => {
    const { git } = repository;
    const unlock = await lockMerges(repository);
    try {
      await settleFastForward(git);
      const into = await branchToMergeInto(git);
      const head = await headOf(git);
      const gathered = await gather(git, job, options.only);
      if (into === gathered.branch)
        throw new RouterError('git', `You are on ${into}. Switch to the branch that is to get it.`);
      const last = gathered.missing.at(-1);
      const check = (tip: string): Promise<boolean> =>
        checkCombination({ job, repository, supervisor, last, tip, into }, options);
      const brought = await bring(git, gathered, { head, check, signal: options.signal });
      const merged = brought.clash ? [] : tasksOf(gathered.commits);
      const closed = await job.close({ tasks: merged, into, head: (await headOf(git)) ?? '' });
      return {
        kind: job.kind,
        id: job.id,
        branch: gathered.branch,
        into,
        previous_head: head ?? null,
        merged,
        can_replay: job.follows === into,
        ...brought,
        ...closed,
        warnings: [...gathered.warnings, ...closed.warnings],
      };
    } finally {
      unlock();
    }
  });
}

async function lockMerges({ commonDir }: Repository): Promise<() => void> {
  const held = await lock(path.join(commonDir, 'cli-router'), {
    runId: 'merge',
    resources: ['merge'],
  });
  if ('rival' in held)
    throw new RouterError('busy', 'Another merge is under way in this repository.');
  return held.release;
}

/** @throws {RouterError} if the checkout is in no state to take commits. */
async function branchToMergeInto(git: Git): Promise<string> {
  const operation = await operationUnderWay(git);
  if (operation !== undefined)
    throw new RouterError('git', `A ${operation} is under way here. Finish or abort it first.`);
  const branch = await currentBranch(git);
  if (branch !== undefined) return branch;
  throw new RouterError('git', 'HEAD is detached. Switch to the branch that is to get the work.');
}

async function operationUnderWay(git: Git): Promise<string | undefined> {
  // Git is asked, because in a reftable repository these refs are no files.
  for (const [ref, operation] of Object.entries(UNDER_WAY))
    if ((await git.ask(['rev-parse', '--quiet', '--verify', ref])) !== undefined) return operation;
  const gitDir = await git.run(['rev-parse', '--absolute-git-dir']);
  const isRebase = ['rebase-merge', 'rebase-apply'].some((name) =>
    fs.existsSync(path.join(gitDir, name)),
  );
  return isRebase ? 'rebase' : undefined;
}

interface Destination {
  readonly head: string | undefined;
  /** Says whether a commit is a combination that no check has seen, and throws if it is red. */
  readonly check: (tip: string) => Promise<boolean>;
  readonly signal: AbortSignal | undefined;
}

/** Puts the missing commits on the current branch. */
async function bring(
  git: Git,
  { commits: chosen, missing }: Gathered,
  { head, check, signal }: Destination,
): Promise<Brought> {
  if (missing.length === 0) {
    // A squash can be recognised now, but not after later edits, so it is remembered.
    const squashed = await unmergedCommits(git, idsOf(chosen));
    await rememberCopies(git, new Map(squashed.map((commit) => [commit, head ?? commit])));
    return NOTHING;
  }
  const stacked = await stack(git, missing, head);
  if ('clash' in stacked) return { ...NOTHING, ...stacked };
  const { tip, copies } = stacked;
  const isUnseen = tip !== head && (await check(tip));

  if (signal?.aborted)
    throw new RouterError('git', 'The merge was interrupted; nothing has changed.');
  if ((await headOf(git)) !== head)
    throw new RouterError('busy', 'Your branch moved during the checks; nothing has changed.');
  // This comes first, so that after a kill the copies are known for what they are.
  await rememberCopies(git, copies);
  if (tip === head) return NOTHING;
  const files = await fastForward(git, tip);
  if (files.length > 0)
    return { ...NOTHING, clash: { files, against: 'uncommitted_work', at: null } };
  const commits = missing
    .map((each) => ({ ...each, commit: copies.get(each.commit) ?? each.commit }))
    .filter(({ commit }, at, all) => commit !== (all[at - 1]?.commit ?? head));
  return { commits, is_new_combination: isUnseen, clash: null };
}
