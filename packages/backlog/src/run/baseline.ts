import path from 'node:path';
import { oneLine } from '@cli-router/core/internal';
import { changedFiles } from '@cli-router/git/internal';
import { leftOutWarning, SetupError, type CommandCheck } from '@cli-router/workflow/internal';
import type { BaselineCheck } from '../state/entries.js';
import { standingsOf } from '../state/task-states.js';
import { branchOf } from './branch.js';
import { runChecks, type ChecksContext } from './checks.js';
import { warn, type Uses } from './context.js';

type Context = ChecksContext & Uses<'worktrees' | 'workflows'>;

const MOST_MADE = 2000;

/**
 * Sets up a worktree and runs the checks, before any agent is paid. Returns why it cannot start, if so.
 * @param known Results that still hold. If every check passed there, none runs again.
 */
export async function checkBaseline(
  context: Context,
  known: readonly BaselineCheck[] | undefined,
): Promise<string | undefined> {
  const { backlog, worktrees, workflows, repository, options, secrets } = context;
  const waiting = [...standingsOf(backlog.state).values()].filter(
    ({ state }) => state === 'pending',
  );
  const kinds = waiting.length > 0 ? waiting.map(({ record }) => record.head) : [{ route: {} }];
  const all = kinds.flatMap((task) => workflows.planOf(task).checks);
  const commands = [...new Map(all.map((check) => [check.command, check])).values()];
  const green = new Set(known?.filter(({ passed }) => passed).map(({ command }) => command));
  const isGreen = commands.every(({ command }) => green.has(secrets.redact(command)));
  if (isGreen && known?.every(({ passed }) => passed)) return undefined;

  backlog.record({ type: 'baseline_started' });
  const worktree = worktrees.take();
  try {
    const start = await worktree.reset(branchOf(backlog.state).tip, context.signal);
    const checks = await runChecks(context, commands, {
      worktree: worktree.dir,
      name: 'baseline',
      all: true,
    });
    const changed = await changedFiles(repository.git, {
      from: start,
      to: await worktree.snapshot(),
    });
    const made = changed.filter(({ status }) => status === 'added').map((file) => file.path);
    backlog.record({ type: 'baseline_checked', checks, made: made.slice(0, MOST_MADE) });
    if (made.length > 0) {
      const names = oneLine(made.slice(0, 3).join(', '), 200);
      warn(
        context,
        `the checks make files that git does not ignore, such as ${names}. Those are left out of commits; add their kind to .gitignore`,
      );
    }
    const failed = commands.filter((_, at) => checks[at]?.passed === false);
    for (const check of failed.filter(({ isOptional }) => isOptional)) leaveOut(context, check);
    const red = failed.find(({ isOptional }) => !isOptional);
    return red && !options.allowRed
      ? `The check '${oneLine(secrets.redact(red.command), 200)}' fails before any task has run.`
      : undefined;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    const setup = {
      command: error.command,
      passed: false,
      output: path.relative(backlog.top, error.output),
    };
    backlog.record({ type: 'baseline_checked', checks: [setup], made: [] });
    return error.message;
  } finally {
    worktrees.release(worktree);
  }
}

function leaveOut(context: Context, { command }: CommandCheck): void {
  context.workflows.leaveOut(command);
  context.backlog.record({ type: 'check_left_out', command: context.secrets.redact(command) });
  warn(context, leftOutWarning(command));
}
