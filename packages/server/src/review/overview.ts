// The top of the page, and the list of tasks.
import { formatCount } from '@cli-router/core/internal';
import {
  anchorOf,
  badge,
  changedLines,
  commandLine,
  gistOf,
  headlineParts,
  html,
  icon,
  lookOfTask,
  NEED_LOOKS,
  output,
  progressBar,
  STATE_LABELS,
  STATE_LOOKS,
  type Content,
  type Markup,
  type ReportTask,
} from '@cli-router/report/internal';
import { backlogButtons } from './buttons.js';
import type { Snapshot } from './snapshot.js';

const PHASES = { preparing: 'Setting up', running: 'Live', paused: 'Paused', stopping: 'Stopping' };

export function top(snapshot: Snapshot): Markup {
  const { report, live } = snapshot;
  const [result, price] = headlineParts(report);
  const phase = live?.backlog?.phase;
  const stop = report.needs.find(({ kind }) => kind === 'stopped');
  return html`<div class="bar">
      <div>
        <p class="where">
          <span>CLI-Router · <b>${report.name}</b></span>
          ${report.branch && html`<span>${report.branch}</span>`}
          ${phase && html`<span class="live">${badge(phase === 'paused' ? STATE_LOOKS.interrupted : STATE_LOOKS.running, PHASES[phase])}</span>`}
        </p>
        <h1>${result} <span>${price}</span></h1>
      </div>
      <div class="buttons">
        <a class="button plain" href="${snapshot.reportLink}">Report</a>
        <button id="show-keys" class="plain" aria-keyshortcuts="?">
          Keys<kbd aria-hidden="true">?</kbd>
        </button>
        ${backlogButtons(snapshot)}
      </div>
    </div>
    ${progressBar(snapshot.groups.flatMap(({ tasks }) => tasks))}
    ${stop && html`<div class="banner" id="stop">${badge(NEED_LOOKS.stopped, 'Stopped')}<span>${stop.message}</span>${stop.command && stop.step !== 'resume' && html`<code>${commandLine(stop.command)}</code>`}${stop.cause && output(stop.cause)}</div>`}`;
}

export function queue({ groups, results }: Snapshot): Content {
  const doing = new Map(
    results.flatMap(({ task, doing, text }) => (text === null ? [[task, doing] as const] : [])),
  );
  return groups.map(
    ({ id, title, tasks }) =>
      html`<div id="group-${id}">
        <h2>
          ${title} <span class="count">${formatCount(tasks.length)}</span>
          ${id === 'landed' && tasks.length > 1 && html`<small>Weakest evidence first</small>`}
        </h2>
        <ul>
          ${tasks.map((task) => row(task, doing.get(task.id)))}
        </ul>
      </div>`,
  );
}

function row(task: ReportTask, doing: string | undefined): Markup {
  const { id, state, title, files } = task;
  const look = doing ? STATE_LOOKS.running : lookOfTask(task);
  const link = `#${new URLSearchParams({ task: id }).toString()}`;
  return html`<li id="item-${anchorOf(id)}">
    <a id="${anchorOf(id)}" href="${link}" data-id="${id}" data-state="${state}"
      ><span class="${look.tone}">${icon(look.icon)}</span><span class="name">${title}</span
      ><span>${changedLines(files)}</span
      ><span class="gist quiet"
        ><span class="unseen">${STATE_LABELS[state]}: </span
        >${doing ? `${doing}…` : gistOf(task)}</span
      ></a
    >
  </li>`;
}
