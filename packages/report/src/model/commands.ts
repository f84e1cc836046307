// The commands that a report tells the user to type.
import type { BacklogReceipt } from '@cli-router/backlog/internal';
import { displayPath } from '@cli-router/core/internal';
import type { Command, ReportFacts } from './report.js';
import type { ReportTask } from './task.js';

const ANSWER = 'YOUR ANSWER';

const router = (...args: readonly string[]): Command => ['cli-router', ...args];

export function answerCommand({ kind, id }: ReportFacts, task: ReportTask): Command {
  if (kind === 'run') return router('resume', id, '--answer', ANSWER);
  return answerTaskCommand(task.id);
}

export function answerTaskCommand(id: string): Command {
  return router('answer', ...(id.startsWith('-') ? ['--'] : []), id, ANSWER);
}

/** What continues a backlog. Even the tag `master` is named, as Taskmaster's current one may be another. */
export function backlogArguments(
  { task_file, source }: Pick<BacklogReceipt, 'task_file' | 'source'>,
  cwd: string,
): string[] {
  if (source.kind === 'feed') return ['serve'];
  return [
    'backlog',
    task_file === null ? '-' : displayPath(task_file, cwd).replace(/^-/, './-'),
    ...(source.tag ? [`--tag=${source.tag}`] : []),
    ...(source.group ? ['--group'] : []),
  ];
}

export function approveCommand({ id }: ReportFacts): Command {
  return router('resume', id, '--approve');
}

export function continueCommand({ continue_with }: ReportFacts): Command | null {
  return continue_with && router(...continue_with);
}

export function retryCommand(facts: ReportFacts, task: ReportTask): Command | null {
  const again = continueCommand(facts);
  if (facts.kind === 'backlog') return again && [...again, '--retry'];
  return task.state === 'no_change' ? router('continue', facts.id, 'WHAT TO DO') : again;
}

export function diffCommand({ run_id, has_records, commit }: ReportTask): Command | null {
  if (run_id !== null && has_records) return router('runs', 'diff', run_id);
  return commit === null ? null : ['git', 'show', commit];
}

export function nextCommand({ id, live, branch, tasks }: ReportFacts): Command | null {
  if (live) return router('logs', id, '-f');
  const hasWork = tasks.some(({ state }) => state === 'landed' || state === 'succeeded');
  return hasWork && branch !== null ? router('merge', id) : null;
}
