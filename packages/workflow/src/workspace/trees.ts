import { randomBytes } from 'node:crypto';
import path from 'node:path';
import {
  areStored,
  Holder,
  Repository,
  statOf,
  WorkingTree,
  writePatch,
  type Change,
  type Visibility,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import { quietly } from '../records/quietly.js';
import { includedFiles, pathInTree } from './included-files.js';
import type { Worktree } from './worktree.js';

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
  /** The artifacts that hold each change, by their owners. */
  readonly #diffs = new Map<string, Map<string, string>>();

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

  /** The run's own view of a worktree that it was lent, or else of the user's checkout. */
  attach(lent?: Worktree, ignoredRecord?: string): WorkingTree {
    const never = [...this.visibility.never, ...(lent?.copied ?? this.#included)];
    const visibility = { ...this.visibility, never, ignoredRecord };
    const options = { scratch: this.#run.scratch.path('git'), visibility, holder: this.holder };
    return lent?.files.openTree(options) ?? new WorkingTree(this.repository.git, options);
  }

  /** Saves a change as an artifact, unless the same owner has saved it already. Returns its name. */
  async saveDiff(
    { git }: WorkingTree,
    change: Change,
    newName: () => string,
    owner: string,
  ): Promise<string> {
    const { folder, secrets } = this.#run;
    const key = `${change.from} ${change.to}`;
    const byOwner = this.#diffs.get(key) ?? new Map<string, string>();
    const saved = byOwner.get(owner);
    if (saved !== undefined) return saved;
    const name = newName();
    const twin = [...byOwner.values()].find((other) => statOf(folder.path(other))?.isFile());
    const output = { file: folder.path(name), redactor: secrets.redactor };
    if (twin !== undefined) folder.copy(twin, name);
    else await folder.fill([name], () => writePatch(git, change, output));
    this.#diffs.set(key, byOwner.set(owner, name));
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
