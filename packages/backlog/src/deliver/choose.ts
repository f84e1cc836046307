// Which commits a merge or a pull request is to bring. Pure.
import { didYouMean, RouterError } from '@cli-router/core/internal';
import type { BacklogState } from '../state/state.js';
import { standingsOf } from '../state/task-states.js';
import type { BranchWork } from './find-work.js';
import type { WorkCommit } from './own-commits.js';

export interface Wish {
  /** The ids of the tasks to bring; by default, all that have landed and are not yet merged. */
  readonly only?: readonly string[] | undefined;
}

export interface Choice {
  readonly commits: readonly WorkCommit[];
  readonly warnings: readonly string[];
}

/** @throws {RouterError} if the wish cannot be met. */
export function choose(work: BranchWork, commits: readonly WorkCommit[], wish: Wish): Choice {
  if (work.kind === 'run') return { commits, warnings: checkRun(work, wish) };
  const { state } = work.backlog;
  return wish.only ? chooseTasks(state, commits, wish.only) : chooseAll(state, commits);
}

function checkRun({ id, run, isNamed }: BranchWork & { kind: 'run' }, wish: Wish): string[] {
  if (wish.only) throw new RouterError('usage', `Run ${id} has no tasks to pick from.`);
  if (run.status === 'running') throw new RouterError('busy', `Run ${id} is still running.`);
  if (run.status === 'succeeded') return [];
  const fact = `Run ${id}, the last on its branch, did not succeed, so its work may be unfinished.`;
  if (!isNamed) throw new RouterError('usage', `${fact} To take it anyway, name it.`);
  return [fact];
}

function chooseAll({ landed, tasks }: BacklogState, commits: readonly WorkCommit[]): Choice {
  const isMerged = (id: string | null): boolean => tasks.get(id ?? '')?.progress === 'merged';
  const present = new Set(commits.map(({ task }) => task));
  return {
    commits: commits.filter(({ task }) => !isMerged(task)),
    warnings: landed
      .filter((id) => !isMerged(id) && !present.has(id))
      .map((id) => `Task '${id}' is left out, as its commit is no longer on the branch.`),
  };
}

function chooseTasks(
  state: BacklogState,
  commits: readonly WorkCommit[],
  only: readonly string[],
): Choice {
  if (only.length === 0) throw new RouterError('usage', 'No task is chosen.');
  const [chosen, present] = [new Set(only), new Set(commits.map(({ task }) => task))];
  const standings = standingsOf(state);
  for (const id of only.filter((each) => !present.has(each))) {
    const standing = standings.get(id)?.state;
    throw new RouterError(
      'usage',
      standing === undefined
        ? `The backlog has no task '${id}'.${didYouMean(id, [...standings.keys()])}`
        : `Task '${id}' has no commit on the backlog's branch: its state is ${standing}.`,
    );
  }
  const isLeftOut = (id: string): boolean =>
    !chosen.has(id) && state.tasks.get(id)?.progress === 'landed';
  return {
    commits: commits.filter(({ task }) => task !== null && chosen.has(task)),
    warnings: [...chosen].flatMap((id) =>
      (state.tasks.get(id)?.head.depends_on ?? [])
        .filter(isLeftOut)
        .map((other) => `Task '${id}' depends on '${other}', which is left out.`),
    ),
  };
}
