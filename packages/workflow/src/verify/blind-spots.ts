// What is worth knowing of a project's checks before the first task.
import type { CheckResult } from '../state/check-run.js';
import { commandsOf, isGreen, isLint, type CheckRequest } from './checker.js';
import { findHooks } from './hooks.js';
import { sourceFilesOf } from './sort-change.js';
import { withBroken } from './trials.js';
import type { Verifier } from './verify.js';

/** Whether checks that pass on a tree would pass just as well with all its source broken. */
export async function readsNoSource(
  { repository: { git, prefix }, checker }: Verifier,
  tree: string,
  request: CheckRequest,
): Promise<boolean> {
  const commands = commandsOf(request.checks);
  const files =
    commands.length > 0 ? await sourceFilesOf(git, tree, { commands, prefix, mayChange: [] }) : [];
  const tests = { ...request, checks: request.checks.filter((check) => !isLint(check)) };
  return (
    files.length > 0 &&
    isGreen(await checker.run(await withBroken(git, tree, files), 'trial', tests))
  );
}

/** The `pre-commit` hook's result, if it fails on a commit with nothing staged. */
export async function failingHook(
  { repository, checker }: Verifier,
  commit: string,
  request: CheckRequest,
): Promise<CheckResult | undefined> {
  const hooks = await findHooks(repository, { parent: commit, message: '' });
  const checks = hooks.filter(({ name }) => name === 'pre-commit');
  if (checks.length === 0) return undefined;
  return (await checker.run(commit, 'trial', { ...request, checks })).results.find(
    ({ passed }) => !passed,
  );
}
