import path from 'node:path';
import {
  oneLine,
  plainText,
  resolvePath,
  RouterError,
  scheduled,
  type GraphNode,
  type Stage,
} from '@cli-router/core/internal';
import { clearStaleLock, statOf, summarise, type Change } from '@cli-router/git/internal';
import { replaceFile, type AttemptRecord } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { idOf, keyOf, passedAttempt, progressOf } from '../state/run-state.js';
import { BRANCH_CHECKOUT, forgetGoneWorktrees, worktreesOfRun } from './folders.js';
import type { Isolation } from './isolation.js';
import { discardAnswer, recoverWork, requireWork, type MainTree } from './missing-work.js';
import { lentWorktree, WorktreePool } from './pool.js';
import { RunBranch } from './run-branch.js';
import { rescueAndWarn, StageWork } from './stage-work.js';
import { Trees, type WorkspaceContext } from './trees.js';
import { UncommittedWork } from './uncommitted-work.js';
import { noteStart, UsersChanges } from './whole-change.js';
import { checkoutOf, refuseLinkOut, worktreeAt, type Workspace } from './workspace.js';
import type { Worktree } from './worktree.js';

/** What a run has only if it uses git. */
interface InGit extends MainTree {
  readonly trees: Trees;
  readonly run: WorkspaceContext;
  readonly pool: WorktreePool;
  /** The worktree of the main tree, unless that is the user's checkout. */
  readonly worktree: Worktree | undefined;
  readonly branch: RunBranch | undefined;
}

/** Gives each stage its place to work, and brings its work home. */
export class Workspaces {
  readonly #run: WorkspaceContext;
  readonly #isolation: Isolation;
  readonly #open = new Map<string, StageWork>();
  #pool: WorktreePool | undefined;
  #git: InGit | undefined;
  #usersChanges: UsersChanges | undefined;
  #uncommitted: UncommittedWork | undefined;
  #main: Workspace;

  constructor(run: WorkspaceContext, isolation: Isolation) {
    this.#run = run;
    this.#isolation = isolation;
    this.#main = checkoutOf(run);
  }

  /** Where the run's work ends up. */
  get main(): Workspace {
    return this.#main;
  }

  /** The pool with the clean worktrees for checks, which for a task is its backlog's. `undefined` where git is not used. */
  get pool(): WorktreePool | undefined {
    const lent = this.#run.host.workspace?.pool;
    return lent instanceof WorktreePool ? lent : this.#pool;
  }

  async open(resumed: boolean): Promise<void> {
    const run = this.#run;
    if (!this.#isolation.repository) return;
    const trees = await Trees.open(run, this.#isolation.repository);
    const { repository } = trees;
    const pool = (this.#pool = poolOf(run, trees));
    const parts = { run, trees, pool };
    const name = run.journal.state.branch;
    const branch = name === null ? undefined : await RunBranch.open(parts, name, resumed);
    const lent = lentWorktree(run.host);
    const worktree = branch?.worktree ?? lent;
    // The run holds the snapshots of a task itself, and also sees the files that its stages write.
    const ignoredRecord = run.folder.path('.ignored-at-start');
    const tree = branch?.worktree.tree ?? trees.attach(lent, ignoredRecord);
    const isCheckout = !worktree;
    this.#git = { ...parts, repository, branch, worktree, tree, isCheckout };
    this.#main = worktree
      ? worktreeAt(run, repository, worktree.dir, tree)
      : checkoutOf(run, repository, tree);
    const tracksRun =
      !isCheckout || run.host.config.defaults.trackChanges || run.needsGit !== undefined;
    if (tracksRun) await noteStart(run, tree, trees);
    if (!tracksRun || !isCheckout) return;
    this.#usersChanges = new UsersChanges(run.journal, tree, trees);
    if (run.graph.nodes.some(({ stage }) => stage.access === 'edit'))
      this.#uncommitted = await UncommittedWork.note(run, repository.git);
  }

  async enter(node: GraphNode): Promise<Workspace> {
    const run = this.#run;
    const git = this.#git;
    const shared = this.#isolation.overlapping.has(node);
    if (!git) return { ...this.#main, shared };
    await requireWork(run, git);
    // Work that is not yet merged needs its worktree back, even if the stage now runs alone.
    const isolated =
      node.raceOf !== undefined ||
      (shared && node.stage.access === 'edit') ||
      progressOf(run.journal.state, node).worktree;
    if (!isolated) return { ...this.#main, shared };
    const open = this.#open.get(node.key);
    // A loss of its earlier work is dealt with in the round that opens it.
    const { work, lost } = open ? { work: open } : await StageWork.begin(git, node, git.tree);
    this.#open.set(node.key, work);
    return { ...this.#workspaceOf(work), lost };
  }

  /** Where a stage was working when its router was killed; `undefined` if that place is gone. */
  async reenter(node: GraphNode): Promise<Workspace | undefined> {
    if (!this.#git || !progressOf(this.#run.journal.state, node).worktree) return this.#main;
    const work = await StageWork.reopen(this.#git, node);
    if (work) this.#open.set(node.key, work);
    return work && this.#workspaceOf(work);
  }

  /** The worktree behind a workspace; `undefined` for the user's checkout. */
  worktreeOf({ dir }: Workspace): Worktree | undefined {
    const all = [this.#git?.worktree, ...[...this.#open.values()].map((work) => work.worktree)];
    return all.find((worktree) => worktree?.dir === dir);
  }

  /**
   * Puts right what an agent that is gone did to its workspace's git.
   * @throws {RouterError} if it left another branch checked out, and its edits cannot be told from that branch's.
   */
  async tidyAfterAgent(attempt: AttemptRecord, workspace: Workspace): Promise<void> {
    const { journal } = this.#run;
    if (workspace.kind === 'checkout') return this.clearLockOf(attempt);
    const worktree = this.worktreeOf(workspace);
    if (!worktree || !statOf(worktree.dir)) return;
    const returned = await worktree.returnToOwnCommit();
    await worktree.files.mend();
    if (!returned) return;
    const what = `the agent of stage '${attempt.stage_id}' left another branch or commit checked out`;
    if (returned.problem === undefined) {
      journal.warn(`${what}; only its own edits are kept`);
      return;
    }
    const error = `${what}, and ${returned.problem}`;
    discardAnswer(journal, attempt, error);
    throw new RouterError('git', error);
  }

  /** A git that died with an agent in the checkout would leave the user unable to commit. */
  async clearLockOf({ stage_id, started_at }: AttemptRecord): Promise<void> {
    const repository = this.#git?.isCheckout && this.#git.repository;
    if (repository && (await clearStaleLock(repository, Date.parse(started_at))))
      this.#run.journal.warn(`stage '${stage_id}' left git's index.lock, which was removed`);
  }

  /** Remembers what an attempt changed in the main tree, in case the tree loses it. */
  async noteWork(workspace: Workspace, attempt: AttemptRecord, change: Change): Promise<void> {
    if (workspace.tree !== this.#main.tree || attempt.access !== 'edit') return;
    await this.#git?.trees.holder.holdPrivately(change.to);
    const work = { key: keyOf(attempt), ...change, by: idOf(attempt) };
    this.#run.journal.record({ type: 'work_added', work });
  }

  /** Waits for something that does not touch the checkout. What changes there meanwhile is the user's. */
  async whileCheckoutIdle<Result>(away: () => Promise<Result> | Result): Promise<Result> {
    return this.#usersChanges ? this.#usersChanges.during(away) : away();
  }

  /** Takes a change in the checkout for the user's own. */
  async leaveOut(change: Change): Promise<void> {
    await this.#usersChanges?.leaveOut(change);
  }

  /** Saves the change in a node's worktree, and counts its lines and files. */
  async measure({ key }: GraphNode): Promise<{ diff: string | undefined; size: number }> {
    const work = this.#open.get(key);
    if (!work) return { diff: undefined, size: 0 };
    const { change, diff } = await work.save();
    const { files, insertions, deletions } = await summarise(work.worktree.tree.git, change);
    return { diff, size: files.length + insertions + deletions };
  }

  /** For a commit on the run's branch: the message that the agent gave, or else one that starts with `lead`. */
  commitMessage(lead: string, given?: string): string {
    const { user_prompt, workflow, run_id } = this.#run.journal.state;
    const message = given ?? `${lead}: ${oneLine(user_prompt || (workflow ?? ''), 60)}`;
    return `${plainText(message)}\n\nCLI-Router run ${run_id}`;
  }

  /** Brings the work of a stage that passed into the main tree, whole or not at all. */
  async merge(
    node: GraphNode,
    workspace: Workspace,
    message: string | undefined,
  ): Promise<{ diff: string | undefined; clashes: readonly string[] }> {
    const saved = await this.#open.get(node.key)?.save();
    const clashes =
      (saved && (await this.#git?.tree.apply(saved.change, workspace.tree?.git))) ?? [];
    if (clashes.length > 0) return { diff: saved?.diff, clashes };
    if (saved?.diff !== undefined)
      this.#run.journal.record({
        type: 'work_added',
        work: { key: scheduled(node).key, ...saved.change },
      });
    await this.#git?.branch?.commit(this.commitMessage(node.stage.id, message));
    return { diff: saved?.diff, clashes };
  }

  async leave({ key }: Pick<GraphNode, 'key'>): Promise<void> {
    const work = this.#open.get(key);
    this.#open.delete(key);
    await work?.close();
  }

  /** Clears away what a killed router left and no stage has taken up, and sees what work is there. */
  async finishRecovery(): Promise<void> {
    const run = this.#run;
    const git = this.#git;
    if (!git) return;
    const { repository } = git;
    // A stage that has since been disabled may have the only copy of its work in one.
    for (const key of run.journal.state.progress.keys()) {
      const node = { key, stage: { id: key } };
      await (await StageWork.reopen(git, node))?.close();
    }
    for (const dir of worktreesOfRun(run.folder.dir, run.journal.state.git)) {
      if (path.basename(dir) !== BRANCH_CHECKOUT) await repository.removeWorktree(dir);
    }
    // What is on a branch is the user's to edit while the run is stopped.
    if (!git.branch) await recoverWork(run, git);
  }

  /** The path from the top of the tree of a file that the config names, if it lies in the tree. */
  pathInTree(file: string): string | undefined {
    return this.#git?.trees.pathsOf([file])[0];
  }

  /** The absolute path, at a workspace, of a file that the config names. */
  locate(file: string, { tree }: Workspace = this.#main): string {
    const relative = this.pathInTree(file);
    return tree && relative ? path.join(tree.git.cwd, relative) : resolvePath(file, this.#run.host);
  }

  /**
   * Like `locate`, for a file that the router itself is about to open.
   * @throws {RouterError} if a confined agent may have linked it to a file beyond its reach.
   */
  locateSafely(file: string, workspace = this.#main): string {
    const located = this.locate(file, workspace);
    if (this.#run.journal.state.request.sandbox) refuseLinkOut(workspace.dir, located);
    return located;
  }

  async writeOutput(workspace: Workspace, file: string, copyOf: string): Promise<void> {
    const write = (): void =>
      replaceFile(this.locate(file, workspace), { copyOf }, { tag: this.#run.folder.id });
    if (workspace.tree) await workspace.tree.write(this.pathInTree(file), write);
    else write();
  }

  saveDiff(
    change: Change,
    name: () => string,
    owner: string,
    tree = this.#main.tree,
  ): Promise<string> | undefined {
    return tree && this.#git?.trees.saveDiff(tree, change, name, owner);
  }

  /**
   * @param isAssessed The main tree's last snapshot was taken after the last stage had ended.
   * @throws {RouterError} if every stage has passed, and the tree lacks the work of one.
   */
  async close(isAssessed: boolean): Promise<void> {
    const run = this.#run;
    const git = this.#git;
    if (!git) return this.#pool?.close();
    for (const key of [...this.#open.keys()]) await this.leave({ key });
    await git.branch?.commit(this.commitMessage('Unfinished work'));
    const ended = await this.#saveWholeChange(git, isAssessed);
    if (git.branch) await rescueAndWarn(run, git.branch.worktree);
    if (ended) {
      run.journal.record({
        type: 'change_saved',
        base: ended.from,
        last: ended.to,
        diff: ended.diff,
      });
      const outputs = git.trees.pathsOf(run.journal.state.attempts.map((each) => each.output_file));
      await this.#uncommitted?.warnOfLosses(ended, outputs);
    }
    await git.branch?.worktree.remove();
    await forgetGoneWorktrees(git.repository, run.journal.state.git);
    await git.pool.close();
    if (!run.graph.nodes.every((node) => passedAttempt(run.journal.state, node))) return;
    await requireWork(run, git);
    const { work, trees } = run.journal.state;
    if (work) run.journal.record({ type: 'work_forgotten', keys: work.map(({ key }) => key) });
    // An owner lets go of everything once it has committed the work.
    if (run.host.workspace?.owner) return;
    // `undo` still needs the two ends of the whole change.
    await git.trees.holder.release([trees?.base, trees?.last].filter((id) => id !== undefined));
  }

  /** Saves everything that the run has changed, for `runs diff`. */
  async #saveWholeChange(
    { run, tree, trees }: InGit,
    isAssessed: boolean,
  ): Promise<(Change & { diff: string }) | undefined> {
    const from = run.journal.state.trees?.base;
    if (from === undefined) return undefined;
    const change = { from, to: (isAssessed ? tree.latest : undefined) ?? (await tree.snapshot()) };
    const name = (): string => run.folder.name(['run'], '.patch');
    return { ...change, diff: await trees.saveDiff(tree, change, name, '') };
  }

  #workspaceOf({ worktree: { repository, dir, tree } }: StageWork): Workspace {
    return worktreeAt(this.#run, repository, dir, tree);
  }
}

function poolOf(run: WorkspaceContext, { repository, holder, visibility }: Trees): WorktreePool {
  const { journal, folder: logs } = run;
  return new WorktreePool({
    ...run,
    repository,
    holder,
    visibility,
    logs,
    name: holder.name,
    folder: journal.state.git?.worktree_dir,
    onFolder: (dir) => journal.record({ type: 'git_noted', git: { worktree_dir: dir } }),
    warn: (message) => journal.warn(message),
  });
}

type AnswerFilesContext = Uses<'graph' | 'planFile'> & {
  readonly workspaces: Pick<Workspaces, 'pathInTree'>;
};

/** The files that hold only an answer, such as the plan and a review, from the top of the tree. */
export function answerFiles({ graph, planFile, workspaces }: AnswerFilesContext): string[] {
  const holdsAnswer = ({ access, updatesPlan }: Stage): boolean => updatesPlan || access !== 'edit';
  const answers = graph.nodes.flatMap(({ stage }) =>
    holdsAnswer(stage) ? (stage.outputFile ?? []) : [],
  );
  return [planFile, ...answers].flatMap((file) => workspaces.pathInTree(file) ?? []);
}
