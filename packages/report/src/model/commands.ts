// The commands that a report tells the user to type.
import type { Command, ReportFacts } from './report.js';
import type { ReportTask } from './task.js';

const ANSWER = 'YOUR ANSWER';

const router = (...args: readonly string[]): Command => ['cli-router', ...args];

export function answerCommand({ kind, id }: ReportFacts, task: ReportTask): Command {
  if (kind === 'run') return router('resume', id, '--answer', ANSWER);
  return router('answer', ...(task.id.startsWith('-') ? ['--'] : []), task.id, ANSWER);
}

export function approveCommand({ id }: ReportFacts): Command {
  return router('resume', id, '--approve');
}

export function continueCommand({ kind, id, continue_with }: ReportFacts): Command {
  return kind === 'run' ? router('resume', id) : router(...continue_with);
}

/** A server retries from its page, and no second one can start beside it. */
export function retryCommand(facts: ReportFacts, task: ReportTask): Command | null {
  if (facts.live && facts.continue_with[0] === 'serve') return null;
  if (facts.kind === 'backlog') return [...continueCommand(facts), '--retry'];
  return task.state === 'no_change'
    ? router('continue', facts.id, 'WHAT TO DO')
    : continueCommand(facts);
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
