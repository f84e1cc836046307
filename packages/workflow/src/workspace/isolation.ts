import { RouterError, valueAt, type Config, type GraphNode } from '@cli-router/core/internal';
import { mostProcessesAtOnce, type Supervisor } from '@cli-router/engine/internal';
import { countUntracked, Repository } from '@cli-router/git/internal';
import type { PreparedRun } from '../prepare/prepared-run.js';
import { lentWorktree } from './pool.js';

const MANY_UNTRACKED = 5000;
const NO_REPOSITORY = 'outside a git repository';

/** How a run uses git. */
export interface Isolation {
  /** `undefined` when the run has no need of git, or is outside a repository. */
  readonly repository: Repository | undefined;
  readonly jobs: number;
  /** The stages that may run beside another. */
  readonly overlapping: ReadonlySet<GraphNode>;
  readonly warnings: readonly string[];
}

export async function chooseIsolation(
  prepared: PreparedRun,
  supervisor: Supervisor,
  hadWorktrees: boolean,
): Promise<Isolation> {
  const { graph, host, onBranch, needsGit } = prepared;
  const { trackChanges } = host.config.defaults;
  const overlapping = new Set(
    prepared.jobs > 1 ? graph.nodes.filter((node) => graph.canOverlap(node)) : [],
  );
  const needsWorktree = onBranch || hadWorktrees || host.workspace !== undefined;
  const wantsGit = overlapping.size > 0 || trackChanges || needsWorktree || needsGit !== undefined;
  let without = NO_REPOSITORY;
  const find = (): Promise<Repository | undefined> =>
    Repository.find(supervisor, host).catch((error: unknown) => {
      if (needsWorktree || !(error instanceof RouterError)) throw error;
      without = `because ${error.message}`;
      return undefined;
    });
  const repository = lentWorktree(host)?.repository ?? (wantsGit ? await find() : undefined);
  if (!repository && needsWorktree) {
    throw new RouterError(
      'usage',
      `A worktree needs git and a repository, and ${host.cwd} is not in one.`,
    );
  }

  if (graph.nodes.some(({ stage }) => stage.race) && !(await repository?.canMerge())) {
    const why = repository ? 'with git older than 2.38' : without;
    throw new RouterError('usage', `A race needs git, and cannot run ${why}.`);
  }
  if (!repository && needsGit === 'required') {
    throw new RouterError(
      'usage',
      `'protect' and the 'changed' check need git, and cannot work ${without}.`,
    );
  }

  const watched = repository?.watched({ signal: host.signal });
  const warnings = watched && !host.workspace ? await untrackedWarning(watched) : [];
  const isExpected = without === NO_REPOSITORY && !asksForTracking(host.config);
  if (trackChanges && !repository && !isExpected)
    warnings.push(`changes are not tracked ${without}`);
  if (overlapping.size > 0 && !(await repository?.canMerge())) {
    warnings.push(`stages run one at a time ${repository ? 'with git older than 2.38' : without}`);
    return { repository, jobs: 1, overlapping: new Set(), warnings };
  }
  const wanted = Math.min(prepared.jobs, overlapping.size);
  const jobs = wanted > 1 ? mostProcessesAtOnce(wanted) : 1;
  if (jobs < wanted)
    warnings.push(`stages run ${jobs} at a time, as few files may be open; see 'ulimit -n'`);
  return { repository, jobs, overlapping, warnings };
}

/** Tracking is the default, so only a config that asks for it is warned outside a repository. */
function asksForTracking({ effective }: Config): boolean {
  return valueAt(effective, ['defaults', 'track_changes']) === true;
}

async function untrackedWarning({ git }: Repository): Promise<string[]> {
  // Whatever stops git here stops the first snapshot too, which is recorded.
  const found = await countUntracked(git, MANY_UNTRACKED).catch(() => undefined);
  if (!found) return [];
  const advice = found.largest
    ? `add ${found.largest.folder} (${found.largest.count} of them)`
    : 'add them';
  return [
    `${found.count} untracked files will be stored in .git; to spare that, ${advice} to .gitignore`,
  ];
}
