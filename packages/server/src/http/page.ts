import { readBacklog, type BacklogFolder } from '@cli-router/backlog/internal';
import {
  html,
  renderPage,
  reportOnBacklog,
  type Content,
  type ReportState,
  type ReportTask,
} from '@cli-router/report/internal';
import { PAGE_SCRIPT } from './page-script.js';

type Action = 'answer' | 'retry' | 'cancel';

const LABELS: Readonly<Record<Action, string>> = {
  answer: 'Send answer',
  retry: 'Retry',
  cancel: 'Cancel task',
};

const ACTIONS: Readonly<Partial<Record<ReportState, readonly Action[]>>> = {
  needs_answer: ['answer', 'cancel'],
  failed: ['retry', 'cancel'],
  no_change: ['retry', 'cancel'],
  skipped: ['retry'],
  pending: ['cancel'],
  blocked: ['cancel'],
  running: ['cancel'],
};

const STYLES = `
.controls { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; max-width: 78ch; margin-top: 12px; }
.controls textarea {
  flex: 1 0 100%; padding: 8px 12px; border: 1px solid var(--edge); border-radius: 8px;
  background: var(--panel); color: var(--ink); font: inherit; resize: vertical;
}
.controls ::placeholder { color: var(--quiet); }
.controls button { padding: 6px 14px; font-size: 13px; }
.controls button:first-of-type:not([value=cancel]) { border-color: var(--ink); background: var(--ink); color: var(--page); }
.controls output { color: var(--bad); font-size: 13px; }
`;

export async function livePage(folder: BacklogFolder): Promise<string> {
  const backlog = readBacklog(folder);
  const isPaused = backlog.state.session?.paused !== undefined;
  return renderPage(await reportOnBacklog(backlog, { details: true }), {
    controls: (task) => controls(task, isPaused),
    script: PAGE_SCRIPT,
    styles: STYLES,
  });
}

function controls({ id, state, title }: ReportTask, isPaused: boolean): Content {
  // A retry is what lets a paused queue go on, and there may be no failed task to retry.
  const actions = isPaused && state === 'pending' ? (['retry', 'cancel'] as const) : ACTIONS[state];
  if (!actions) return undefined;
  const field = html`<textarea
    name="text"
    rows="2"
    required
    placeholder="Your answer"
    aria-label="Your answer for: ${title}"
  ></textarea>`;
  const buttons = actions.map(
    (action) =>
      html`<button value="${action}" ${action !== 'answer' && 'formnovalidate'}>
        ${LABELS[action]}
      </button>`,
  );
  return html`<form class="controls" data-path="/tasks/${encodeURIComponent(id)}">
    ${state === 'needs_answer' && field}${buttons}<output></output>
  </form>`;
}
