import { formatCount } from '@cli-router/core/internal';
import type { Report, ReportState, ReportTask } from '../summary/model.js';
import { cautionsOf } from '../summary/needs.js';
import { wasUnavailable } from '../summary/providers.js';
import { costIsFloor } from '../summary/summarise.js';
import { STATE_LABELS } from '../words/labels.js';
import { cost, duration } from '../words/quantities.js';
import { badge, STATE_LOOKS } from './icons.js';
import { html, type Content, type Markup } from './markup.js';
import { anchorOf, changedLines, section } from './parts.js';
import { taskDetails } from './task-details.js';

export function tasks(report: Report): Content {
  if (report.tasks.length === 0) return undefined;
  const list = html`<div class="panel" id="task-list">
    <p id="only" hidden>Showing the tasks that share a caution. <a href="#tasks">Show all</a></p>
    ${report.tasks.map((task) => taskRow(task, report))}
  </div>`;
  return section('tasks', report.kind === 'run' ? 'The run' : 'Tasks', list, filter(report));
}

/** Radio buttons, which the style sheet obeys with no script. */
function filter({ counts, tasks: all }: Report): Content {
  const states = (Object.keys(STATE_LABELS) as ReportState[]).filter((state) => counts[state]);
  if (states.length < 2) return undefined;
  const choice = (value: string, label: Content, count = 0): Markup =>
    html`<label id="choice-${value}"
      ><input
        type="radio"
        name="state"
        id="show-${value}"
        ${value === 'all' && 'checked'}
      />${label} <span class="count">${formatCount(count)}</span></label
    >`;
  return html`<fieldset class="filter">
    <legend class="unseen">Show tasks by state</legend>
    ${choice('all', 'All', all.length)}
    ${states.map((state) => choice(state, badge(STATE_LOOKS[state], STATE_LABELS[state]), counts[state]))}
  </fieldset>`;
}

function taskRow(task: ReportTask, report: Report): Markup {
  const { id, state, title, files, attempts } = task;
  const tools = [
    ...new Set(attempts.filter((attempt) => !wasUnavailable(attempt)).map(({ tool }) => tool)),
  ];
  return html`<details
    class="task"
    id="${anchorOf(id)}"
    data-state="${state}"
    ${report.kind === 'run' && 'open'}
  >
    <summary>
      ${badge(STATE_LOOKS[state], STATE_LABELS[state])}
      <span class="title">${title} ${marks(task)}</span>
      <span class="figures"
        ><span class="tools">${tools.join(', ')}</span><span>${changedLines(files)}</span
        ><span>${duration(task.duration_seconds)}</span
        ><span>${cost(task.usage, costIsFloor(task))?.replace('at least', '≥')}</span></span
      >
    </summary>
    <div class="details">${taskDetails(task, report.generated_at)}</div>
  </details>`;
}

/** What a reader who only skims the list should still notice. */
function marks(task: ReportTask): Content {
  const mark = (tone: string, label: Content): Markup =>
    html`<span class="mark ${tone}">${label}</span> `;
  return [
    cautionsOf(task).length > 0 && mark('warn', 'caution'),
    task.outcome === 'unverified' && mark('warn', 'unverified'),
    task.attempts.some(({ reason }) => reason?.kind === 'fallback') && mark('quiet', 'fell back'),
    task.attempts.some(({ put_back }) => put_back.length > 0) &&
      mark('quiet', 'protected file put back'),
    task.is_earlier && mark('quiet', 'earlier'),
    task.rounds > 1 && mark('quiet', `${task.rounds} rounds`),
  ];
}
