import { folderAt, readBacklog, type BacklogReceipt } from '@cli-router/backlog/internal';
import { asSentence, displayPath, type Place } from '@cli-router/core/internal';
import { backlogEnding, reportOnBacklog } from '@cli-router/report/internal';
import { printError, printLines, type StreamName } from './print.js';

/** How it went, what needs the user, and what to type next. */
export async function printBacklogSummary(
  receipt: BacklogReceipt,
  { cwd }: Place,
  to: StreamName,
): Promise<void> {
  const report = await reportOnBacklog(readBacklog(folderAt(receipt.backlog_dir)), {
    brief: true,
  });
  if (receipt.stop_reason === 'baseline') printRedBaseline(receipt, report.stop_cause, cwd);
  else printLines(backlogEnding(report, cwd), to);
}

function printRedBaseline(
  { baseline, error }: BacklogReceipt,
  cause: string | null,
  cwd: string,
): void {
  const red = baseline.filter(({ passed }) => !passed);
  printError(`${asSentence(error ?? '')} No agent was started.`);
  printLines(
    [
      ...red.flatMap(({ command, output }, at) => [
        `$ ${command}`,
        ...(at === 0 ? (cause?.split('\n') ?? []) : []).map((line) => `  | ${line}`),
        `  All of it is in ${displayPath(output, cwd)}`,
      ]),
      '',
      'Tasks work in a fresh git worktree, which has only what is committed. Under defaults in the config:',
      '  worktree_setup: COMMAND     # installs what the checks need',
      '  worktree_include: [.env]    # copies in files that git ignores',
      'If the setup works, and the tasks are meant to make a check pass, add --allow-red.',
    ],
    'stderr',
  );
}
