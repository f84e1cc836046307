// Gives the backlog's branch a new history. Commits are replayed and verified among git's objects, and
// only then does the branch move, once. So it is always green, and a kill leaves the old one or the new.
import { oneLine, RouterError, shortCommit } from '@cli-router/core/internal';
import {
  branchTip,
  hasChangeOf,
  isAncestor,
  replay,
  treeOf,
  type Git,
} from '@cli-router/git/internal';
import {
  comesFromEvidence,
  holdsOf,
  judgeEvidence,
  listFiles,
  type CheckResult,
} from '@cli-router/workflow/internal';
import { commitsBetween, idsOf, type WorkCommit } from '../deliver/delivery.js';
import { backlogDelivery } from '../deliver/from-backlog.js';
import { currentBranch } from '../deliver/repository.js';
import { holderOf } from '../records/holder.js';
import { warn } from '../records/open-backlog.js';
import type { Placed, Rewrite } from '../state/entries.js';
import { isAllMerged, isInUsersBranch } from '../state/state.js';
import { commitTask, messageOfCommit } from '../task/save-work.js';
import type { TaskHead } from '../tasks/task.js';
import { branchOf, moveTip, requireNotCheckedOut, settleTip } from './branch.js';
import type { BacklogContext, Uses } from './context.js';
import { checkTree, verifyTask, withOutput } from './verifier.js';

/** What is to be different. Every other commit is kept as long as it fits. */
interface Edit {
  /** The new base, which the user's branch has moved on to. */
  readonly onto?: string;
  readonly drop?: string;
  /** A task's new commit, which stands on the parent of its old one, and has been checked there. */
  readonly replace?: { readonly task: string; readonly commit: string };
}

/** Why a commit cannot stay on the branch. */
interface Misfit {
  readonly reason: string;
}

/** Ends a replay onto a base that is itself red, and so says nothing of the tasks. */
class RedBase extends Error {}

/**
 * Drops or replaces a task's commit, and replays the later ones. The caller holds `landing`.
 * @throws {RouterError} if a commit that the user added no longer fits; nothing has then changed.
 */
export async function rewriteBranch(context: BacklogContext, edit: Edit): Promise<Rewrite> {
  const { backlog, repository } = context;
  await requireNotCheckedOut(repository.git, branchOf(backlog.state).name);
  const rewrite = await planRewrite(context, edit);
  await holderOf(repository.git, backlog).hold(rewrite.old_tip);
  backlog.record({ type: 'rewrite_begun', rewrite });
  await moveTip(context, { from: rewrite.old_tip, to: rewrite.tip });
  backlog.record({ type: 'rewrite_ended', moved: true });
  for (const { task, reason } of rewrite.taken_off) {
    const [cause] = reason.split(' It printed:', 1);
    warn(
      context,
      `task '${task}' no longer fits, so it is off the branch and will be done again. ${cause ?? ''}`,
    );
  }
  return rewrite;
}

/** After a kill, the branch says whether a rewrite took place. */
export async function settleRewrite(context: Uses<'backlog' | 'repository'>): Promise<void> {
  const { backlog, repository } = context;
  const { rewriting, branch } = backlog.state;
  if (!rewriting || !branch) return;
  const tip = await branchTip(repository.git, branch.name);
  const isOld = tip === undefined || (await isAncestor(repository.git, rewriting.old_tip, tip));
  backlog.record({ type: 'rewrite_ended', moved: tip === rewriting.tip || !isOld });
}

/**
 * Replays the work that is not merged onto today's tip of the user's branch that it began on.
 * Returns whether the branch moved. The caller holds `landing`.
 */
export async function followUsersBranch(context: BacklogContext): Promise<boolean> {
  const { backlog, repository } = context;
  const { git } = repository;
  const { branch } = backlog.state;
  if (!branch || backlog.state.landed.length === 0 || isAllMerged(backlog.state)) return false;
  const name = branch.onto === undefined ? await guessUsersBranch(git, branch.base) : branch.onto;
  const onto = name ? await branchTip(git, name) : undefined;
  const tip = await branchTip(git, branch.name);
  if (onto === undefined || onto === branch.base || tip === undefined) return false;
  if ((await isAncestor(git, branch.base, onto)) && (await isAncestor(git, onto, tip)))
    return false;
  try {
    await settleTip(context, onto);
    const { merged } = await rewriteBranch(context, { onto });
    if (merged.length > 0)
      warn(
        context,
        `${name ?? ''} has the change of these tasks already, so 'cli-router merge' only marks them done: ${listFiles(merged, 20)}`,
      );
    return true;
  } catch (error) {
    const isRefusal =
      error instanceof RouterError &&
      ['usage', 'busy'].includes(error.code) &&
      !backlog.state.rewriting;
    if (!(error instanceof RedBase) && !isRefusal) throw error;
    warn(
      context,
      `the backlog stays on ${shortCommit(branch.base)}, and does not follow ${name ?? ''}. ${error.message}`,
    );
    return false;
  }
}

/** An older release did not record the branch. The current one is taken for it if it has the base. */
async function guessUsersBranch(git: Git, base: string): Promise<string | undefined> {
  return (await isAncestor(git, base, 'HEAD')) ? currentBranch(git) : undefined;
}

async function planRewrite(
  context: BacklogContext,
  { onto, drop, replace }: Edit,
): Promise<Rewrite> {
  const { backlog, repository } = context;
  const { git } = repository;
  const delivery = await backlogDelivery(git, backlog.state);
  if (!delivery) throw new RouterError('usage', `The branch of backlog ${backlog.id} is gone.`);
  const { commits } = delivery;
  const base = onto ?? delivery.base;
  const isThere =
    onto === undefined ? new Set<WorkCommit>() : await alreadyIn(context, commits, onto);
  const kept: Rewrite['kept'][number][] = [];
  const taken_off: Rewrite['taken_off'][number][] = [];
  const merged: string[] = [];
  let tip = base;
  const place = (
    each: WorkCommit,
    parent: string | undefined,
  ): Placed | Promise<Placed | Misfit> => {
    if (isThere.has(each)) return { commit: tip };
    if (each.task === replace?.task) return replace;
    // Git need not be asked about the many commits under the one that changes.
    return parent === tip ? { commit: each.commit } : refit(context, each, tip, onto);
  };

  for (const [at, each] of commits.entries()) {
    const { task } = each;
    if (task === drop) continue;
    const fit = await place(each, commits[at - 1]?.commit);
    if ('reason' in fit) {
      if (task === null)
        throw new RouterError(
          'usage',
          `Your commit ${shortCommit(each.commit)} on ${delivery.branch} would no longer fit. ${fit.reason}`,
        );
      taken_off.push({ task, reason: context.secrets.redact(fit.reason) });
      continue;
    }
    if (task !== null && fit.commit !== tip) kept.push({ ...fit, task });
    else if (task !== null && onto !== undefined) merged.push(task);
    else if (task !== null) taken_off.push({ task, reason: 'Nothing was left of its change.' });
    tip = fit.commit;
  }

  const isOpen = (task: string): boolean => backlog.state.tasks.get(task)?.progress !== 'merged';
  const named = new Set([drop, ...commits.map(({ task }) => task)]);
  const reason = 'Its commit was no longer on the branch.';
  const missing = backlog.state.landed
    .filter((task) => !named.has(task))
    .map((task) => ({ task, reason }));
  return {
    old_tip: commits.at(-1)?.commit ?? delivery.base,
    base,
    tip,
    kept,
    taken_off: [...taken_off, ...missing].filter(({ task }) => isOpen(task)),
    merged: merged.filter(isOpen),
    dropped: drop,
  };
}

/** Puts one commit on `tip`, and verifies it there unless it stood there already. */
async function refit(
  context: BacklogContext,
  { commit, task }: WorkCommit,
  tip: string,
  onto: string | undefined,
): Promise<Placed | Misfit> {
  const { backlog } = context;
  const { git } = context.repository;
  const replayed = await replay(git, [commit], tip);
  if ('clashes' in replayed)
    return {
      reason: `Its change clashed with the branch as that now is, in: ${oneLine(listFiles(replayed.clashes, 20), 1000)}.`,
    };
  const moved = { commit: replayed.tip };
  if (moved.commit === commit || moved.commit === tip) return moved;
  await holderOf(git, backlog).hold(moved.commit);
  const record = backlog.state.tasks.get(task ?? '');
  if (!record) return moved;

  const { head, progress, isAmended } = record;
  const { ending } = record.reworks ?? record;
  const given = await treeOf(git, moved.commit);
  // What the user has merged or amended is theirs to answer for, and only has to pass.
  if (!ending || progress === 'merged' || isAmended) {
    const run = await checkTree(context, head, given, 'work');
    return (await misfitOf(context, head, run?.results ?? [], onto)) ?? moved;
  }

  const { tree, results, evidence } = await verifyTask(context, head, { base: tip, tree: given });
  const misfit = await misfitOf(context, head, results, onto);
  if (misfit) return misfit;
  const { outcome, cautions } = judgeEvidence(evidence, ending.holds ?? []);
  const others = ending.cautions?.filter((caution) => !comesFromEvidence(caution)) ?? [];
  const found = { outcome, evidence, cautions: [...cautions, ...others] };
  // The holds that it had are accepted, or still wait for the user.
  const known = (ending.evidence ? holdsOf(ending.evidence) : []).map(({ code }) => code);
  const hold = holdsOf(evidence).find(({ code }) => !known.includes(code));
  // A release that kept no evidence held nothing, so its work may always have been like this.
  if (hold && !ending.evidence)
    return { ...moved, outcome: 'unverified', cautions: found.cautions };
  if (hold) return { reason: `It would be held on the branch as that now is. ${hold.message}` };
  if (tree === given) return { ...found, ...moved };
  const message = await messageOfCommit(git, commit);
  return { ...found, commit: await commitTask(context, { tree, parent: tip, message }) };
}

/** @throws {RedBase} if a check has failed, and one fails on the new base too. */
async function misfitOf(
  context: BacklogContext,
  task: TaskHead,
  results: readonly CheckResult[],
  onto: string | undefined,
): Promise<Misfit | undefined> {
  const red = results.find(({ passed }) => !passed);
  if (!red) return undefined;
  if (onto !== undefined) {
    const run = await checkTree(context, task, await treeOf(context.repository.git, onto), 'work');
    const atBase = run?.results.find(({ passed }) => !passed);
    if (atBase) throw new RedBase(`${nameOf(atBase)} fails there before any task's change.`);
  }
  return { reason: withOutput(`${nameOf(red)} failed on the branch as that now is.`, red.output) };
}

function nameOf({ type, description }: CheckResult): string {
  return type === 'setup' ? 'The setup' : `The check '${oneLine(description, 200)}'`;
}

/** The commits that the user's branch has: by `merge`, as they are, or squashed into one. */
async function alreadyIn(
  { backlog, repository: { git } }: Uses<'backlog' | 'repository'>,
  commits: readonly WorkCommit[],
  onto: string,
): Promise<Set<WorkCommit>> {
  const outside = new Set(idsOf(await commitsBetween(git, onto, commits.at(-1)?.commit ?? onto)));
  const isMerged = ({ task }: WorkCommit): boolean =>
    isInUsersBranch(backlog.state.tasks.get(task ?? ''));
  const rest = commits.filter((each) => outside.has(each.commit) && !isMerged(each));
  // Commits that were squashed clash one by one where they changed the same lines.
  const trial = await replay(git, idsOf(rest), onto);
  const clashing =
    'clashes' in trial ? rest.findIndex(({ commit }) => commit === trial.commit) : rest.length;
  let squashed = rest.length;
  while (squashed > clashing && !(await hasChangeOf(git, idsOf(rest.slice(0, squashed)), onto)))
    squashed--;
  const missing = new Set(squashed > clashing ? rest.slice(squashed) : rest);
  return new Set(commits.filter((each) => !missing.has(each)));
}
