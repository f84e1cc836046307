// The task that is open: what it needs first, then its evidence, its diff and how it came about.
import { formatMoment, routeName } from '@cli-router/core/internal';
import {
  attemptRows,
  badge,
  blockedWords,
  cautionLines,
  changeWords,
  checkRows,
  effortWords,
  evidencePanel,
  fileRows,
  holdPanel,
  html,
  icon,
  lookOfTask,
  NEED_LOOKS,
  NO_RECORDS,
  output,
  prose,
  requestPanel,
  stateWords,
  taskFacts,
  type Content,
  type LiveStage,
  type Markup,
  type Need,
  type ReportTask,
} from '@cli-router/report/internal';
import type { Snapshot } from './snapshot.js';

/** A change of up to this many lines is shown unfolded. */
const UNFOLDED_LINES = 2000;

const CALLS: Readonly<Partial<Record<Need['kind'], string>>> = {
  held: 'Why it is held',
  question: 'The agent asks',
  failure: 'Why it failed',
  no_change: 'The agent changed nothing, and said',
  blocked: 'Why it cannot start',
};

export function taskView({ report, task, live }: Snapshot): Content {
  if (!task) return html`<p class="empty">There is no task yet.</p>`;
  const need = report.needs.find(
    ({ kind, task_ids }) => kind in CALLS && task_ids.includes(task.id),
  );
  const stages = live?.runs.find(({ task_id }) => task_id === task.id)?.stages;
  const note = task.has_records ? !need && blockedWords(task) : NO_RECORDS;
  const summary = need?.kind === 'question' || need?.kind === 'no_change' ? null : task.summary;
  const rows = (content: readonly Content[]): Content =>
    content.length > 0 && html`<div class="rows">${content}</div>`;
  return [
    heading(task),
    need && call(need),
    stages && now(stages),
    part('note', undefined, note && prose(note)),
    part('remarks', 'What you told it', task.remarks.map(prose)),
    part('hold', undefined, holdPanel(task)),
    part('cautions', undefined, cautionLines(task)),
    part('evidence', 'Evidence', evidencePanel(task)),
    // A task that has not ended is known by what it was asked, and one that has by its answer.
    stages && part('request', 'Its task', requestPanel(task)),
    part('summary', 'What the agent says', summary && !stages && prose(summary)),
    part(
      'files',
      html`The change <span class="quiet">${changeWords(task.files)}</span>`,
      rows(fileRows(task, UNFOLDED_LINES)),
    ),
    part('checks', 'Checks', rows(checkRows(task))),
    part('route', 'Route', rows(attemptRows(task, report.generated_at))),
    !stages && part('asked', 'Its task', requestPanel(task)),
    part('facts', undefined, taskFacts(task)),
  ];
}

function heading(task: ReportTask): Markup {
  return html`<div id="heading">
    <a id="back" class="button plain" href="#">‹ All tasks</a>
    <p class="where">
      <span class="${task.state === 'running' && 'live'}"
        >${badge(lookOfTask(task), stateWords(task))}</span
      >
      <span>${task.state !== 'running' && effortWords(task)}</span>
    </p>
    <h2>${task.title}</h2>
  </div>`;
}

function call({ kind, message, cause }: Need): Markup {
  return html`<section id="need" class="call ${NEED_LOOKS[kind].tone}">
    <h3>${CALLS[kind]}</h3>
    ${prose(message)} ${cause && output(cause)}
  </section>`;
}

function now(stages: readonly LiveStage[]): Markup {
  const lines = stages.map((stage) => {
    const { stage_id, round, tool, started_at, waiting_until, activity } = stage;
    if (waiting_until !== null)
      return html`<p><b>${stage_id}</b> waits for ${tool} until ${formatMoment(waiting_until)}</p>`;
    return html`<p>
        <b>${stage_id}</b> on ${routeName(stage)}${round > 1 && `, round ${round}`}
        ${started_at && html`· <time data-since="${started_at}"></time>`}
      </p>
      ${activity && output(activity)}`;
  });
  return html`<section id="now" class="call busy now">
    <h3 class="spin">${icon('play')}At work now</h3>
    ${lines.length > 0 ? lines : html`<p>Setting up, or running the checks.</p>`}
  </section>`;
}

/** Each part has an id, by which the script tells it from the others when some come and go. */
function part(id: string, title: Content, body: Content): Content {
  const isEmpty = !body || (Array.isArray(body) && body.length === 0);
  return !isEmpty && html`<section id="${id}">${title && html`<h3>${title}</h3>`}${body}</section>`;
}
