// `verify` as a run uses it: on what its agents have changed so far, wherever that is.
import fs from 'node:fs';
import path from 'node:path';
import type { Config, Stage } from '@cli-router/core/internal';
import { areStored, treeOf, without } from '@cli-router/git/internal';
import {
  readExcerpt,
  type AttemptRecord,
  type CommandResult,
  type RunFolder,
} from '@cli-router/store/internal';
import { commitMessageIn } from '../checks/answer-lines.js';
import { describeCheck } from '../checks/inspect.js';
import type { Uses } from '../context/context.js';
import { readRunState } from '../records/saved-run.js';
import { relativeTo, resolvedFrom, type CheckResult } from '../state/check-run.js';
import type { RunState } from '../state/run-state.js';
import { secretsIn } from '../workspace/secrets.js';
import type { Workspace } from '../workspace/workspace.js';
import { answerFiles, type Workspaces } from '../workspace/workspaces.js';
import { Checker, runChecks, type TreeCheck } from './checker.js';
import type { PlannedCommit } from './hooks.js';
import {
  verify,
  verifyUntracked,
  type Verification,
  type Verifier,
  type VerifyRequest,
} from './verify.js';

const ANSWER_BYTES = 256_000;

type Context = Uses<'host' | 'journal' | 'folder' | 'secrets' | 'graph' | 'planFile'> & {
  readonly workspaces: Workspaces;
};

export interface RunVerifyRequest extends Pick<VerifyRequest, 'checks' | 'signal' | 'nameLog'> {
  /** The stage under which its progress is shown. */
  readonly key: string;
  /** The tree from which the workspace began, for a run that does not track its whole change. */
  readonly start?: string | undefined;
  /** The attempts whose work is about to be committed. Without them, no hook runs. */
  readonly committing?: readonly AttemptRecord[] | undefined;
}

interface RunVerification extends Omit<Verification, 'tree'> {
  /** The snapshot that was verified, if neither the checks nor their rewrites have touched the workspace. */
  readonly snapshot?: string | undefined;
}

export class RunVerifier {
  readonly #context: Context;
  #checker: Checker | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Whether the run's work ends up in a commit, of its own branch or of a backlog's. */
  get commits(): boolean {
    const { journal, host } = this.#context;
    return journal.state.branch !== null || host.workspace?.owner !== undefined;
  }

  /** Whether what the run has changed so far holds a secret. */
  async findsSecret({ tree }: Workspace): Promise<boolean> {
    const { journal, secrets } = this.#context;
    const { trees, attempts } = journal.state;
    if (!tree || !trees || !attempts.some(({ changes }) => changes?.files.length)) return false;
    const change = { from: trees.base, to: await tree.snapshot() };
    return (await secretsIn(secrets, tree.git, change)).length > 0;
  }

  /** If a check rewrites the change, the workspace gets the result. */
  async verify(workspace: Workspace, request: RunVerifyRequest): Promise<RunVerification> {
    const { host, journal, folder, secrets, graph } = this.#context;
    const { key, checks, start, committing } = request;
    const common = {
      ...request,
      folder,
      baseline: journal.state.baseline,
      onCheck: (text: string) => host.onActivity?.({ key, kind: 'check', text }),
    };
    // A follow-up's branch is merged whole, with whatever the runs before it left there.
    const ofBranch = journal.state.parent && branchBaseOf(journal.state);
    const { trees } = (await this.#failedOrigin()) ?? journal.state;
    const base = host.workspace?.owner?.base ?? ofBranch ?? trees?.base ?? start;
    const verifier = this.#verifier;
    if (!verifier || !workspace.tree || base === undefined)
      return verifyUntracked(secrets, { ...common, checkout: workspace });

    const snapshot = await workspace.tree.snapshot();
    const tree = await this.#changedTree(verifier, base, snapshot, checks);
    const isCheckout = workspace.kind === 'checkout';
    const verification = await verify(verifier, {
      ...common,
      base,
      tree,
      checkout: isCheckout ? workspace : undefined,
      mayChange: mayChangeOf(
        graph.nodes.map(({ stage }) => stage),
        host.config,
      ),
      commit: committing && (await this.#plannedCommit(committing)),
    });
    if (isCheckout) return verification;
    if (verification.tree === tree) return { ...verification, snapshot };
    await workspace.tree.apply({ from: tree, to: verification.tree });
    return verification;
  }

  /** Runs all the checks on the main tree, which no stage has edited yet. */
  async baseline(checks: readonly TreeCheck[], signal: AbortSignal): Promise<CommandResult[]> {
    const { host, journal, folder, secrets, graph, workspaces } = this.#context;
    const key = graph.ordered[0]?.key ?? '';
    const nameLog = (): string => folder.name(['baseline'], '.log');
    const origin = await this.#failedOrigin();
    if (origin?.baseline?.length)
      return origin.baseline.map((result) => {
        const output = path.join(this.#folderOf(origin), result.output);
        return { ...result, output: artifactOf(folder, { output }, nameLog) };
      });
    const onCheck = (text: string): void =>
      host.onActivity?.({ key, kind: 'check', text: `${text} (baseline)` });
    const request = { checks, signal, folder, nameLog, onCheck, runsAll: true, isBaseline: true };
    const base = host.workspace?.owner?.base ?? journal.state.trees?.base;
    const verifier = workspaces.main.kind === 'worktree' ? this.#verifier : undefined;
    const { results } =
      verifier && base !== undefined
        ? await verifier.checker.run(await treeOf(verifier.repository.git, base), 'trial', request)
        : await runChecks(workspaces.main, secrets, request);
    return results.map((result) => {
      const { description: command, passed, tests } = result;
      return { command, passed, tests, output: artifactOf(folder, result, nameLog) };
    });
  }

  /** What the last of these attempts that spoke of it said, such as its reason for changing tests. */
  lastSaid(
    attempts: readonly AttemptRecord[],
    read: (answer: string) => string | undefined,
  ): string | undefined {
    const { folder } = this.#context;
    return lastSaid(
      attempts.map((attempt) => ({
        ...attempt,
        answer: folder.path(attempt.artifacts.extracted ?? ''),
      })),
      read,
    );
  }

  /** What failed runs left for a follow-up has passed nothing, so it is judged from where the first of them began. */
  async #failedOrigin(): Promise<RunState | undefined> {
    const { host, journal, workspaces } = this.#context;
    const git = host.workspace?.owner ? undefined : workspaces.main.repository?.git;
    let origin: RunState | undefined;
    for (let link = journal.state.parent; git && link; link = origin.parent) {
      const parent = readRunState(this.#folderOf(link));
      if (parent?.status !== 'failed' || !parent.trees) break;
      if (!(await areStored(git, [parent.trees.base]))) break;
      origin = parent;
    }
    return origin;
  }

  #folderOf({ run_id }: Pick<RunState, 'run_id'>): string {
    return path.join(path.dirname(this.#context.folder.dir), run_id);
  }

  /** `undefined` where git is not used. */
  get #verifier(): Verifier | undefined {
    const { host, journal, folder, secrets, workspaces } = this.#context;
    const { pool, main } = workspaces;
    if (!pool || !main.repository) return undefined;
    const lent = host.workspace?.owner?.checker;
    this.#checker ??=
      lent instanceof Checker
        ? lent
        : new Checker(pool, secrets, {
            runsOn: (tree) =>
              (journal.state.check_runs ?? [])
                .filter((run) => run.tree === tree)
                .map((run) => resolvedFrom(folder.dir, run)),
            record: (run) =>
              journal.record({ type: 'checks_ran', run: relativeTo(folder.dir, run) }),
          });
    return { repository: main.repository, checker: this.#checker, secrets };
  }

  /** The snapshot as it would be committed. A plan or a review stays in it only for a check that names it. */
  async #changedTree(
    { repository: { git } }: Verifier,
    base: string,
    snapshot: string,
    checks: readonly TreeCheck[],
  ): Promise<string> {
    const context = this.#context;
    const answers = answerFiles(context);
    const text = checks
      .map((check) => (check.type === 'hook' ? '' : describeCheck(check)))
      .join('\n');
    const named = answers.filter((file) => text.includes(path.posix.basename(file)));
    const trimmed =
      (await context.host.workspace?.owner?.trim(snapshot)) ??
      (await without(git, { from: base, to: snapshot }, answers)).to;
    return treeOf(git, (await without(git, { from: snapshot, to: trimmed }, named)).to);
  }

  async #plannedCommit(attempts: readonly AttemptRecord[]): Promise<PlannedCommit | undefined> {
    const { host, journal, workspaces } = this.#context;
    const given = this.lastSaid(attempts, commitMessageIn);
    const { owner } = host.workspace ?? {};
    if (owner) return { parent: owner.base, message: await owner.commitMessage(given) };
    const parent = branchBaseOf(journal.state);
    const message = workspaces.commitMessage(attempts.at(-1)?.stage_id ?? '', given);
    return parent === undefined ? undefined : { parent, message };
  }
}

/** Each check sees the whole change, and so what any stage may change is allowed to all. */
export function mayChangeOf(stages: readonly Stage[], { defaults }: Config): string[] {
  return [...defaults.mayChange, ...stages.flatMap(({ mayChange = [] }) => mayChange)];
}

/** `answer` is the file that has an attempt's answer. Only those whose edits still stand are heard. */
export function lastSaid(
  attempts: readonly (Pick<AttemptRecord, 'access' | 'race' | 'restored'> & {
    readonly answer: string | undefined;
  })[],
  read: (answer: string) => string | undefined,
): string | undefined {
  for (const { access, race, restored, answer } of attempts.toReversed()) {
    if (
      access !== 'edit' ||
      restored ||
      race === 'lost' ||
      race === 'stopped' ||
      answer === undefined
    )
      continue;
    const said = fs.statSync(answer, { throwIfNoEntry: false })?.isFile()
      ? read(readExcerpt(answer, -ANSWER_BYTES))
      : undefined;
    if (said !== undefined) return said;
  }
  return undefined;
}

/** The name of a check's log in a run's folder. That of a verdict which was known is copied there. */
export function artifactOf(
  folder: RunFolder,
  { output, problem }: Pick<CheckResult, 'output' | 'problem'>,
  newName: () => string,
): string {
  if (path.dirname(output) === folder.dir) return path.basename(output);
  const name = newName();
  folder.write(
    name,
    fs.existsSync(output) ? fs.readFileSync(output, 'utf8') : `${problem ?? 'passed'}\n`,
  );
  return name;
}

function branchBaseOf({ git }: RunState): string | undefined {
  return git?.base_with_untracked ?? git?.branch_base;
}
