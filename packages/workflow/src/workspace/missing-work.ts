// A branch switch or a reset can take finished work out of the tree while the run goes on.
import { RouterError } from '@cli-router/core/internal';
import {
  changedPaths,
  headMoves,
  lastingMoves,
  missingFiles,
  only,
  without,
  type Repository,
  type WorkingTree,
} from '@cli-router/git/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { RunJournal } from '../records/run-journal.js';
import { failure, listFiles } from '../state/failure.js';
import {
  attemptsOf,
  findAttempt,
  idOf,
  passedAttempt,
  progressOf,
  type Keyed,
  type MergedWork,
} from '../state/run-state.js';

interface Missing {
  readonly work: MergedWork;
  readonly files: readonly string[];
}

/** The main tree of a run, and whether it is the user's checkout. */
export interface MainTree {
  readonly repository: Repository;
  readonly tree: WorkingTree;
  readonly isCheckout: boolean;
}

/** @throws {RouterError} if the tree lacks the work of a stage that has passed. */
export async function requireWork(run: Uses<'journal'>, main: MainTree): Promise<void> {
  const { journal } = run;
  if (!main.isCheckout && !journal.state.work_missing) return;
  const missing = (await findMissing(run, main)).filter(({ work }) =>
    passedAttempt(journal.state, work),
  );
  if (missing.length > 0 !== Boolean(journal.state.work_missing))
    journal.record({ type: 'work_checked', missing: missing.length > 0 });
  if (missing.length === 0) return;
  const stages = [...new Set(missing.map(({ work }) => `'${work.key}'`))].join(', ');
  const files = listFiles([...new Set(missing.flatMap((entry) => entry.files))]);
  throw new RouterError(
    'git',
    `The checkout was switched or reset, and lacks the work of ${stages} in ${files}. A resume puts that work into the checkout as it then stands, unless it clashes.`,
  );
}

/**
 * On a resume, redoes the unfinished stages whose work is gone. That of the others is put back, but
 * into the user's checkout only once they have been told, as it may now be on another branch.
 */
export async function recoverWork(run: Uses<'journal'>, main: MainTree): Promise<void> {
  const { journal } = run;
  const { tree } = main;
  const missing = await findMissing(run, main);
  const isDone = ({ work }: Missing): boolean => passedAttempt(journal.state, work) !== undefined;
  if (missing.some(isDone) && main.isCheckout && !journal.state.work_missing)
    await requireWork(run, main);
  for (const entry of missing) {
    const { work, files } = entry;
    if (!isDone(entry)) {
      redoStage(run, work, `the tree no longer has its work in ${listFiles(files, 5)}`);
    } else if ((await tree.apply(await only(tree.git, work, files))).length === 0) {
      journal.warn(`the work of stage '${work.key}' was put back: ${listFiles(files, 5)}`);
    } else {
      journal.record({ type: 'work_checked', missing: true });
    }
  }
  await requireWork(run, main);
}

async function findMissing({ journal }: Uses<'journal'>, main: MainTree): Promise<Missing[]> {
  const { work: all = [], started_at } = journal.state;
  const { tree, repository, isCheckout } = main;
  if (all.length === 0) return [];
  const moves = isCheckout ? await headMoves(tree.git, Date.parse(started_at)) : [];
  if ((isCheckout && moves.length === 0) || !(await repository.canMerge())) return [];
  const [now, lasting] = await Promise.all([tree.snapshot(), lastingMoves(repository, moves)]);
  const missing: Missing[] = [];
  // A later stage may take back what an earlier one did, unless the checkout moved under it.
  const rewritten = new Set<string>();
  for (const work of all.toReversed()) {
    const attempt = work.by && findAttempt(journal.state, work.by);
    const during = attempt ? lasting.filter(({ time }) => fellDuring(time, attempt)) : [];
    const hasMoved = during.length > 0;
    // What a move itself changed is nobody's work. The reflog has whole seconds, so any may be the one.
    const starts = hasMoved ? new Set(during.map(({ commit }) => commit)) : [work.from];
    const meant = await without(tree.git, work, work.refused ?? []);
    const own = await differingFromAll(tree, starts, meant.to);
    const lacking = await missingFiles(tree.git, meant, now);
    const files = lacking.filter((file) => !rewritten.has(file) && (!hasMoved || own.has(file)));
    if (files.length > 0) missing.unshift({ work, files });
    for (const file of hasMoved ? [] : own) if (!files.includes(file)) rewritten.add(file);
  }
  return missing;
}

async function differingFromAll(
  { git }: WorkingTree,
  starts: Iterable<string>,
  to: string,
): Promise<Set<string>> {
  let files: Set<string> | undefined;
  for (const from of starts) {
    const differing = await changedPaths(git, { from, to });
    files = new Set(differing.filter((file) => files?.has(file) ?? true));
  }
  return files ?? new Set();
}

function fellDuring(time: number, { started_at, finished_at }: AttemptRecord): boolean {
  return time > Date.parse(started_at) - 1000 && time <= Date.parse(finished_at);
}

/** Sees to it that a stage whose work is gone runs again, and does not pass on its answer alone. */
function redoStage({ journal }: Uses<'journal'>, { key }: Keyed, why: string): void {
  discardAnswer(journal, attemptsOf(journal.state, { key }).at(-1), why);
  journal.record({ type: 'work_forgotten', keys: [key] });
  journal.warn(`stage '${key}' starts afresh: ${why}`);
}

/** Keeps a resume from verifying an answer again, as the work behind it is gone. */
export function discardAnswer(
  journal: RunJournal,
  attempt: AttemptRecord | undefined,
  why: string,
): void {
  if (!attempt?.unsettled) return;
  const discarded = { id: idOf(attempt), failure: failure('merge_conflict', why) };
  journal.record({ type: 'attempt_discarded', ...discarded });
}

/** Redoes every stage that had begun to work in the main tree, and had not passed. */
export function redoUnfinished(run: Uses<'journal' | 'graph'>, why: string): void {
  const { state } = run.journal;
  for (const node of run.graph.nodes) {
    const writes = node.stage.access === 'edit' || node.stage.outputFile !== undefined;
    const isUnfinished = attemptsOf(state, node).length > 0 && !passedAttempt(state, node);
    if (writes && !node.stage.race && isUnfinished && !progressOf(state, node).worktree)
      redoStage(run, node, why);
  }
}
