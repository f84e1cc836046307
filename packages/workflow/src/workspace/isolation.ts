import { RouterError, type GraphNode } from '@cli-router/core';
import { mostProcessesAtOnce, type Supervisor } from '@cli-router/engine';
import { Repository } from '../git/repository.js';
import type { PreparedRun } from '../prepare/prepare-run.js';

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
  prepared: Pick<PreparedRun, 'graph' | 'host' | 'onBranch' | 'jobs'>,
  supervisor: Supervisor,
  hadWorktrees: boolean,
): Promise<Isolation> {
  const { graph, host, onBranch } = prepared;
  const { trackChanges } = host.config.defaults;
  const overlapping = new Set(
    prepared.jobs > 1 ? graph.nodes.filter((node) => graph.canOverlap(node)) : [],
  );
  const wantsGit = overlapping.size > 0 || trackChanges || onBranch || hadWorktrees;
  const repository = wantsGit ? await Repository.find(supervisor, host) : undefined;
  if (!repository && (onBranch || hadWorktrees)) {
    throw new RouterError(
      'usage',
      `A worktree needs git and a repository, and ${host.cwd} is not in one.`,
    );
  }

  const warnings: string[] = [];
  if (trackChanges && !repository)
    warnings.push('changes are not tracked outside a git repository');
  if (overlapping.size > 0 && !(await repository?.canMerge())) {
    const reason = repository ? 'with git older than 2.38' : 'outside a git repository';
    warnings.push(`stages run one at a time ${reason}`);
    return { repository, jobs: 1, overlapping: new Set(), warnings };
  }
  const wanted = Math.min(prepared.jobs, overlapping.size);
  const jobs = wanted > 1 ? mostProcessesAtOnce(wanted) : 1;
  if (jobs < wanted)
    warnings.push(`stages run ${jobs} at a time, as few files may be open; see 'ulimit -n'`);
  return { repository, jobs, overlapping, warnings };
}
