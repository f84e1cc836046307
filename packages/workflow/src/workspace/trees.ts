import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { RouterError, valueAt, type Config, type GraphNode } from '@cli-router/core/internal';
import { mostProcessesAtOnce, type Supervisor } from '@cli-router/engine/internal';
import {
  areStored,
  countUntracked,
  Holder,
  Repository,
  WorkingTree,
  writePatch,
  type Change,
  type Git,
  type Visibility,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import type { PreparedRun } from '../prepare/prepared-run.js';
import { quietly } from '../records/quietly.js';
import { includedFiles, pathInTree } from './included-files.js';

const MANY_UNTRACKED = 5000;
const NO_REPOSITORY = 'outside a git repository';

export type WorkspaceContext = Uses<
  | 'folder'
  | 'supervisor'
  | 'secrets'
  | 'host'
  | 'journal'
  | 'scratch'
  | 'signal'
  | 'graph'
  | 'plan'
  | 'planFile'
  | 'needsGit'
>;

/** What all the working trees of a run share: what they see, and who holds their snapshots. */
export class Trees {
  readonly repository: Repository;
  readonly holder: Holder;
  readonly visibility: Visibility;
  readonly #run: WorkspaceContext;
  /** What `worktree_include` names. */
  readonly #included: readonly string[];
  readonly #diffs = new Map<string, string>();

  private constructor(
    run: WorkspaceContext,
    repository: Repository,
    holder: string,
    included: string[],
  ) {
    const { host, graph, planFile, plan } = run;
    this.#run = run;
    this.repository = repository;
    this.holder = new Holder(repository.git, holder);
    this.#included = included;
    const outputs = graph.nodes.map(({ stage }) => stage.outputFile);
    const logs = ['cli-router.log', 'metrics.jsonl'].map((name) =>
      path.join(host.config.defaults.log.dir, name),
    );
    const always = this.pathsOf([planFile, plan?.path, ...outputs]);
    const own = this.pathsOf([...logs, '~/.cli-router', ...(host.ownFiles ?? [])]);
    this.visibility = { always, never: own };
  }

  static async open(run: WorkspaceContext, found: Repository): Promise<Trees> {
    const { journal, folder, host } = run;
    const onSlow = (command: string): void =>
      quietly(() => journal.record({ type: 'git_slow', command }));
    const repository = found.watched({ signal: host.signal, onSlow });
    const known = journal.state.git?.holder;
    // Runs in different folders of one repository can have the same id.
    const holder =
      known ?? `${folder.id.replace(/[^\w-]/g, '-')}-${randomBytes(3).toString('hex')}`;
    if (known === undefined) journal.record({ type: 'git_noted', git: { holder } });
    const trees = new Trees(run, repository, holder, await includedFiles(repository, host));
    if (known === undefined) await trees.#holdImported();
    return trees;
  }

  /** The paths from the top of those files that lie in the repository. */
  pathsOf(files: readonly (string | undefined)[]): string[] {
    const inside = files.flatMap((file) =>
      file === undefined ? [] : (pathInTree(this.repository, this.#run.host, file) ?? []),
    );
    return [...new Set(inside)];
  }

  /** `hidden` names more files for its snapshots to leave out. */
  attach(git: Git, hidden = this.#included, ignoredRecord?: string): WorkingTree {
    const never = [...this.visibility.never, ...hidden];
    const visibility = { ...this.visibility, never, ignoredRecord };
    const scratch = this.#run.scratch.path('git');
    return new WorkingTree(git, { scratch, visibility, holder: this.holder });
  }

  /** Saves a change as an artifact, unless the same owner has saved it already. Returns its name. */
  async saveDiff(
    { git }: WorkingTree,
    change: Change,
    newName: () => string,
    owner: string,
  ): Promise<string> {
    const key = `${change.from} ${change.to} ${owner}`;
    const saved = this.#diffs.get(key);
    if (saved !== undefined) return saved;
    const { folder, secrets } = this.#run;
    const name = newName();
    const output = { file: folder.path(name), redactor: secrets.redactor };
    await folder.fill([name], () => writePatch(git, change, output));
    this.#diffs.set(key, name);
    return name;
  }

  /** A run that was saved without a journal held none of its snapshots. */
  async #holdImported(): Promise<void> {
    const { progress, marks } = this.#run.journal.state;
    const saved = [...progress.values()].flatMap(({ worktree }) => [
      worktree?.base,
      worktree?.tree,
    ]);
    for (const id of [...saved, ...marks.map((mark) => mark.tree)]) {
      if (id !== undefined && (await areStored(this.repository.git, [id])))
        await this.holder.holdPrivately(id);
    }
  }
}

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
  const repository = wantsGit ? await find() : undefined;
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
