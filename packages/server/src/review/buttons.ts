// What the page offers to do. The script reads all that it needs from each button.
import { counted, digest, oneLine } from '@cli-router/core/internal';
import {
  actionsOn,
  html,
  icon,
  type Content,
  type Markup,
  type ReportTask,
  type TaskAction,
} from '@cli-router/report/internal';
import type { Snapshot } from './snapshot.js';

interface Button {
  readonly action: string;
  readonly label: string;
  readonly key: string;
  readonly path: string;
  readonly style?: 'primary' | 'danger' | 'plain' | undefined;
  /** What the user saw. The server refuses the action if that has changed. */
  readonly seen?: string | undefined;
  /** To ask first. */
  readonly question?: string;
  readonly detail?: string;
}

type Seen = Pick<ReportTask, 'id' | 'state' | 'run_id'>;

export function versionOfTask({ state, run_id }: Seen): string {
  return `"${digest(state === 'running' ? state : `${state} ${run_id ?? ''}`)}"`;
}

export function versionOfMerge(tasks: readonly Seen[]): string {
  const landed = tasks.filter(({ state }) => state === 'landed');
  return `"${digest(JSON.stringify(landed.map(({ id, run_id }) => [id, run_id])))}"`;
}

/** What the box for the user's words says while it is empty. */
export function invitation({ state }: ReportTask): string {
  if (state === 'needs_answer') return 'Your answer';
  if (state === 'running' || state === 'pending' || state === 'blocked')
    return 'Add a note for the agent';
  return 'Tell the agent what to change';
}

export function actionBar({ report, task, results }: Snapshot): Content {
  if (!task) return undefined;
  const underWay = results.find((result) => result.task === task.id && result.text === null);
  if (underWay) return working(underWay.doing);
  return actionsOn(task, report).map((action) => button(taskButton(action, task)));
}

export function backlogButtons({ backlog, report, results, canAdd }: Snapshot): Content {
  const underWay = results.find((result) => result.task === null && result.text === null);
  if (underWay) return working(underWay.doing);
  const { live, counts, tasks, next_step, branch_state } = report;
  const landed = counted(counts.landed ?? 0, 'task');
  const hasMore = counts.pending !== undefined || report.left_by_limit > 0;
  // Only `serve` can start again a backlog whose tasks come from a server.
  const isFed = backlog.state.source.kind === 'feed';
  const canGoOn =
    !live && !isFed && hasMore && next_step !== 'raise_budget' && branch_state !== 'gone';
  return [
    canAdd && button({ action: 'add', label: 'Add a task', key: 't', path: '/tasks' }),
    canGoOn &&
      button({
        action: 'resume',
        label: 'Go on',
        key: 'g',
        path: '/resume',
        question: 'Go on with the backlog?',
        detail:
          'It starts agents for the tasks that are still to do, with the options that it had.',
      }),
    counts.landed !== undefined &&
      button({
        action: 'merge',
        label: `Merge ${landed}`,
        key: 'm',
        path: '/merge',
        style: 'primary',
        seen: versionOfMerge(tasks),
        question: `Merge ${landed} into your branch?`,
        detail: `It is done whole or not at all.${counts.held ? ' Held tasks, and those that need them, are left out.' : ''}`,
      }),
  ];
}

function taskButton(action: TaskAction, task: ReportTask): Button {
  const { id, state, title } = task;
  const route = action === 'drop' ? 'discard' : action;
  const own = {
    action,
    path: `/tasks/${encodeURIComponent(id)}/${route}`,
    seen: versionOfTask(task),
  };
  const name = `“${oneLine(title, 100)}”`;
  switch (action) {
    case 'continue': {
      const hasEnded = state !== 'running' && state !== 'pending' && state !== 'blocked';
      const label = state === 'needs_answer' ? 'Send answer' : hasEnded ? 'Send back' : 'Send note';
      const style = state === 'held' ? undefined : 'primary';
      // Words suit a task in any state.
      return { ...own, seen: undefined, label, key: 's', style };
    }
    case 'accept':
      return {
        ...own,
        label: state === 'held' ? 'Accept' : 'Accept the earlier version',
        key: 'a',
        style: state === 'held' ? 'primary' : undefined,
      };
    case 'retry':
      return { ...own, label: 'Retry', key: 'r' };
    case 'cancel':
      return {
        ...own,
        label: 'Cancel',
        key: 'x',
        style: 'danger',
        question: `Cancel ${name}?`,
        detail: 'Its agent is ended if it runs. The task is skipped until you retry it.',
      };
    case 'drop':
      return {
        ...own,
        label: 'Drop',
        key: 'd',
        style: 'danger',
        question: `Drop ${name}?`,
        detail:
          task.commit === null
            ? 'It does not run again until you send it back or change it.'
            : 'Its commit is taken off the branch, and later ones are checked again. It does not run again until you send it back or change it.',
      };
  }
}

function button({ action, label, key, path, style, seen, question, detail }: Button): Markup {
  return html`<button
    id="do-${action}"
    class="${style}"
    aria-keyshortcuts="${key}"
    data-action="${action}"
    data-path="${path}"
    data-seen="${seen}"
    ${question && html`data-question="${question}" data-detail="${detail}" data-verb="${label === 'Cancel' ? 'Cancel the task' : label}"`}
  >
    ${label}<kbd aria-hidden="true">${key}</kbd>
  </button>`;
}

function working(doing: string): Markup {
  return html`<span class="badge busy spin">${icon('play')}${doing}…</span>`;
}
