import path from 'node:path';
import {
  runShell,
  shellFailure,
  worktreeAt,
  type CommandCheck,
} from '@cli-router/workflow/internal';
import type { BaselineCheck } from '../state/entries.js';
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
