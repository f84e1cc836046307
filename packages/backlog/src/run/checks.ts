import path from 'node:path';
import { oneLine } from '@cli-router/core/internal';
import {
  logExcerpt,
  runShell,
  SetupError,
  shellFailure,
  worktreeAt,
  type CommandCheck,
} from '@cli-router/workflow/internal';
import type { BaselineCheck } from '../state/entries.js';
import type { TaskHead } from '../tasks/task.js';
import type { Uses } from './context.js';

export type ChecksContext = Uses<
  'backlog' | 'folder' | 'supervisor' | 'secrets' | 'repository' | 'options' | 'signal'
>;

/** Runs command checks in a worktree with no agent, up to the first that fails unless `all` is set. */
export async function runChecks(
  context: ChecksContext,
  checks: readonly CommandCheck[],
  {
    worktree,
    name,
    all,
  }: { readonly worktree: string; readonly name: string; readonly all: boolean },
): Promise<BaselineCheck[]> {
  const { backlog, folder, secrets, repository, options, signal } = context;
  const workspace = worktreeAt({ ...context, host: options }, repository, worktree);
  const results: BaselineCheck[] = [];
  for (const [index, { command, timeoutSeconds }] of checks.entries()) {
    const output = folder.name([name, `check-${index + 1}`], '.log');
    const failed = shellFailure(
      await runShell(workspace, {
        purpose: 'check',
        line: command,
        folder,
        timeoutSeconds,
        signal,
        output,
      }),
    );
    // A check that was cut short has said nothing about the work.
    if (failed) signal.throwIfAborted();
    results.push({
      command: secrets.redact(command),
      passed: !failed,
      output: path.relative(backlog.top, folder.path(output)),
    });
    if (failed && !all) break;
  }
  return results;
}

/** Runs a task's checks on a commit that no agent has seen as it is. Returns what failed, if anything did. */
export async function checkCommit(
  context: ChecksContext & Uses<'worktrees' | 'workflows'>,
  task: TaskHead,
  commit: string,
): Promise<{ readonly what: string; readonly printed: string } | undefined> {
  const { backlog, worktrees, workflows, secrets, signal } = context;
  const inUse = new Set(backlog.state.commands?.checks.map(({ command }) => command));
  const checks = workflows
    .planOf(task)
    .checks.filter(({ isOptional, command }) => !isOptional || inUse.has(secrets.redact(command)));
  if (checks.length === 0) return undefined;
  try {
    const results = await worktrees.pool.withClean(commit, signal, ({ dir }) =>
      runChecks(context, checks, { worktree: dir, name: task.id, all: false }),
    );
    const red = results.find(({ passed }) => !passed);
    return (
      red && {
        what: `The check '${oneLine(red.command, 200)}'`,
        printed: logExcerpt(path.resolve(backlog.top, red.output)),
      }
    );
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { what: 'The setup', printed: logExcerpt(error.output) };
  }
}
