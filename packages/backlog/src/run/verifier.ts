import type { Repository } from '@cli-router/git/internal';
import {
  Checker,
  logExcerpt,
  relativeTo,
  resolvedFrom,
  verify,
  type CheckRun,
  type CommandCheck,
  type Secrets,
  type Verification,
  type Verifier,
  type VerifyRequest,
  type WorktreePool,
} from '@cli-router/workflow/internal';
import type { OpenBacklog } from '../records/open-backlog.js';
import type { TaskHead } from '../tasks/task.js';
import type { Uses } from './context.js';

interface Parts {
  readonly backlog: OpenBacklog;
  readonly repository: Repository;
  readonly secrets: Secrets;
}

/** One for the backlog and the runs of all its tasks, so that they share their verdicts and take turns. */
export function verifierOf({ backlog, repository, secrets }: Parts, pool: WorktreePool): Verifier {
  const { state, dir } = backlog;
  const checker = new Checker(pool, secrets, {
    runsOn: (tree) => (state.checkRuns.get(tree) ?? []).map((run) => resolvedFrom(dir, run)),
    record: (run) => backlog.record({ type: 'checks_ran', run: relativeTo(dir, run) }),
    baseline: () =>
      (state.baseline ?? []).map((check) => ({ ...check, description: check.command })),
  });
  return { repository, checker, secrets };
}

/** A task's checks, less those of the project's that were left out for being red at the start. */
function checksOf(
  { backlog, workflows, secrets }: Uses<'backlog' | 'workflows' | 'secrets'>,
  task: TaskHead,
): CommandCheck[] {
  const inUse = new Set(backlog.state.commands?.checks.map(({ command }) => command));
  return workflows
    .planOf(task)
    .checks.filter(({ isOptional, command }) => !isOptional || inUse.has(secrets.redact(command)));
}

/** Runs a task's checks on a tree that no agent has seen as it is. `undefined` if it has none. */
export async function checkTree(
  context: Uses<'backlog' | 'workflows' | 'secrets' | 'verifier' | 'folder' | 'signal'>,
  task: TaskHead,
  tree: string,
  purpose: 'work' | 'trial',
): Promise<CheckRun | undefined> {
  const { verifier, folder, signal } = context;
  const checks = checksOf(context, task);
  if (checks.length === 0) return undefined;
  const nameLog = (): string => folder.name([task.id, 'check'], '.log');
  return verifier.checker.run(tree, purpose, { checks, folder, signal, nameLog });
}

/** Verifies a task's change, with the checks and the allowances that the task has. */
export function verifyTask(
  context: Uses<'backlog' | 'workflows' | 'secrets' | 'verifier' | 'folder' | 'signal'>,
  task: TaskHead,
  change: Pick<VerifyRequest, 'base' | 'tree' | 'commit' | 'earlier'>,
): Promise<Verification> {
  const { verifier, workflows, folder, signal } = context;
  const checks = checksOf(context, task);
  return verify(verifier, {
    ...change,
    checks,
    mayChange: [...workflows.planOf(task).mayChange, ...(task.may_change ?? [])],
    earlier: change.earlier?.checks.length === checks.length ? change.earlier : undefined,
    signal,
    folder,
    nameLog: (check, trial) =>
      folder.name([task.id, trial ?? (check.type === 'hook' ? check.name : 'check')], '.log'),
  });
}

/** The sentence that says why a task is done again, with what the check that failed has printed. */
export function withOutput(problem: string, file: string | undefined): string {
  if (file === undefined) return problem;
  return `${problem} It printed:

${logExcerpt(file).trim() || '(nothing)'}`;
}
