import { counted, oneLine, shortCommit } from '@cli-router/core/internal';
import { describeCommands } from '@cli-router/workflow/internal';
import type { Rewrite, TaskEnding } from './state/entries.js';
import type { BacklogEntry } from './state/fold.js';
import type { BacklogState } from './state/state.js';

const LINE_LENGTH = 400;

/**
 * One line of plain text, which does not name the entry's task by its id; `undefined` for an entry
 * that a reader can do without.
 */
export function describeBacklogEntry(entry: BacklogEntry, state: BacklogState): string | undefined {
  const text = wordsFor(entry, state);
  return text && oneLine(text, LINE_LENGTH);
}

function wordsFor(entry: BacklogEntry, state: BacklogState): string | undefined {
  switch (entry.type) {
    case 'backlog_started':
      return state.landed.length > 0 && !entry.afresh
        ? `going on with ${state.branch?.name ?? ''}`
        : undefined;
    case 'branch_started':
      return `work lands on ${entry.branch}, from ${shortCommit(entry.base)}`;
    case 'commands_chosen':
      return describeCommands(entry).join('; ');
    case 'baseline_started':
      return 'setting up a worktree, and running the checks once';
    case 'baseline_checked':
      return (
        entry.checks
          .map(({ command, passed }) => `${passed ? 'passed' : 'failed'}: ${command}`)
          .join('; ') || undefined
      );
    case 'task_added':
      return `added: ${entry.task.title}`;
    case 'task_started': {
      const task = state.tasks.get(entry.task);
      return `${task?.work?.run === undefined ? 'started' : 'going on'}: ${task?.head.title ?? ''}`;
    }
    case 'task_redone':
      return `doing it again on the new tip. ${entry.reason.split(' It printed:', 1).join()}`;
    case 'task_ended':
      return endingWords(entry);
    case 'task_answered':
      return `answered: ${entry.text}`;
    case 'task_accepted':
      return 'accepted';
    case 'task_retried':
      return 'will be tried again';
    case 'task_continued':
      return `told: ${entry.text}`;
    case 'task_dropped':
      return 'dropped';
    case 'rework_withdrawn':
      return 'accepted as it had landed';
    case 'rewrite_begun':
      return rewriteWords(entry.rewrite);
    case 'task_stopped':
      return 'stopping';
    case 'task_cancelled':
      return 'cancelled';
    case 'stop_requested':
      return entry.after_task ? 'stopping once the running tasks have ended' : 'stopping';
    case 'queue_paused':
      return `no more tasks start (${entry.reason.replace('_', ' ')})`;
    case 'queue_resumed':
      return 'the limit has reset, and tasks start again';
    case 'budget_renewed':
      return "the day's budget is new";
    case 'warning':
      return `warning: ${entry.message}`;
    case 'backlog_ended':
      return `backlog ended, exit ${entry.exit_code}${entry.error === undefined ? '' : `: ${entry.error}`}`;
    case 'tasks_merged':
      return `merged into ${entry.into}: ${entry.tasks.join(', ')}`;
    case 'merge_undone':
      return `no longer in your branch, and ready to merge again: ${entry.tasks.join(', ')}`;
    case 'pull_request_pushed':
      return `pushed to ${entry.push.url}`;
    case 'pull_request_ended':
      return `${state.pullRequests.get(entry.branch)?.url ?? entry.branch} was ${entry.state}`;
    case 'backlog_discarded':
      return 'discarded';
    default:
      return undefined;
  }
}

function rewriteWords({ base, kept, dropped, old_tip }: Rewrite): string {
  const without = dropped === undefined ? '' : `, without ${dropped}`;
  return `the branch now has ${counted(kept.length, 'task')} on ${shortCommit(base)}${without}; it was at ${shortCommit(old_tip)}`;
}

function endingWords({ state, commit, outcome, question, holds, error }: TaskEnding): string {
  switch (state) {
    case 'landed':
      return `landed as ${shortCommit(commit ?? '')}, ${outcome ?? ''}`;
    case 'held':
      return `held: ${holds?.map(({ message }) => message).join(' ') ?? ''}`;
    case 'failed':
      return `failed: ${error ?? ''}`;
    case 'no_change':
      return 'changed nothing';
    case 'needs_answer':
      return `asks: ${question ?? ''}`;
    case 'pending':
      return 'stopped, and can go on';
  }
}
