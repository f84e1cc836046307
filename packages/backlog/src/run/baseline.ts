// Before any agent is paid, the setup and the checks run on the tip of the branch.
import path from 'node:path';
import { oneLine } from '@cli-router/core/internal';
import { changedEntries, treeOf } from '@cli-router/git/internal';
import {
  failingHook,
  leftOutWarning,
  readsNoSource,
  type CheckRequest,
  type CheckRun,
  type CommandCheck,
} from '@cli-router/workflow/internal';
import { waitingPlans } from '../prepare/prepare.js';
import { warn } from '../records/open-backlog.js';
import type { BaselineCheck } from '../state/entries.js';
import { branchOf } from './branch.js';
import type { Uses } from './context.js';

type Context = Uses<
  'backlog' | 'folder' | 'repository' | 'verifier' | 'workflows' | 'options' | 'secrets' | 'signal'
>;

const MOST_WRITTEN = 2000;

/**
 * Returns why the backlog cannot start, if it cannot.
 * @param known Results that still hold. If every check passed there, none runs again.
 */
export async function checkBaseline(
  context: Context,
  known: readonly BaselineCheck[] | undefined,
): Promise<string | undefined> {
  const { backlog, folder, repository, verifier, options, secrets, signal } = context;
  const all = waitingPlans(context.workflows, backlog.state).flatMap((plan) => plan.checks);
  const checks = [...new Map(all.map((check) => [check.command, check])).values()];
  const green = new Set(known?.filter(({ passed }) => passed).map(({ command }) => command));
  const isGreen = checks.every(({ command }) => green.has(secrets.redact(command)));
  if (isGreen && known?.every(({ passed }) => passed)) return undefined;

  backlog.record({ type: 'baseline_started' });
  const tree = await treeOf(repository.git, branchOf(backlog.state).tip);
  const request = {
    checks,
    folder,
    signal,
    isBaseline: true,
    nameLog: (): string => folder.name(['baseline'], '.log'),
  };
  const run = await verifier.checker.run(tree, 'baseline', { ...request, runsAll: true });
  const [setup] = run.results.filter(({ type }) => type === 'setup');
  const failed = setup ? [] : checks.filter((_, at) => run.results[at]?.passed === false);
  const red = failed.find(({ isOptional }) => !isOptional);
  if (!setup && !red)
    await warnOfBlindSpots(context, tree, {
      ...request,
      checks: checks.filter((check) => !failed.includes(check)),
    });
  await recordBaseline(context, run);
  for (const check of failed.filter(({ isOptional }) => isOptional)) leaveOut(context, check);
  if (!red || options.allowRed) return setup?.problem;
  return `The check '${oneLine(secrets.redact(red.command), 200)}' fails before any task has run.`;
}

async function recordBaseline(context: Context, { results, left }: CheckRun): Promise<void> {
  const { backlog, repository } = context;
  const written = (left ? await changedEntries(repository.git, left) : []).slice(0, MOST_WRITTEN);
  const made = written.filter(({ before }) => /^0+$/.test(before.id)).map((entry) => entry.path);
  const rewritten = written.filter((entry) => !made.includes(entry.path));
  backlog.record({
    type: 'baseline_checked',
    checks: results.map(({ description: command, passed, flaky, output }) => ({
      command,
      passed,
      flaky,
      output: path.relative(backlog.top, output),
    })),
    made,
    rewritten: Object.fromEntries(rewritten.map((entry) => [entry.path, entry.after.id])),
  });
  if (made.length > 0) {
    const names = oneLine(made.slice(0, 3).join(', '), 200);
    warn(
      context,
      `the checks make files that git does not ignore, such as ${names}. Those are left out of commits; add their kind to .gitignore`,
    );
  }
  for (const { description } of results.filter(({ flaky }) => flaky))
    warn(
      context,
      `the check '${oneLine(description, 200)}' is flaky: it failed and then passed before any task`,
    );
}

/** What would otherwise come out only in the morning, task by task. */
async function warnOfBlindSpots(
  context: Context,
  tree: string,
  request: CheckRequest,
): Promise<void> {
  const { verifier, backlog } = context;
  if (await readsNoSource(verifier, tree, request))
    warn(
      context,
      "the checks read none of the project's source, so changes to it will land as unverified",
    );
  const hook = await failingHook(verifier, branchOf(backlog.state).tip, request);
  if (hook)
    warn(
      context,
      `${hook.description} fails even with nothing to commit, and may reject every task; see ${path.relative(context.options.cwd, hook.output)}`,
    );
}

function leaveOut(context: Context, { command }: CommandCheck): void {
  context.workflows.leaveOut(command);
  context.backlog.record({ type: 'check_left_out', command: context.secrets.redact(command) });
  warn(context, leftOutWarning(command));
}
