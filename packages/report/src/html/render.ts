import { formatCount, ROUTER_VERSION } from '@cli-router/core/internal';
import { groupBy } from '../summary/collections.js';
import type { Report, ReportTask } from '../summary/model.js';
import { headlineParts, sandboxWords } from '../words/headline.js';
import { NEED_LABELS, STATE_LABELS } from '../words/labels.js';
import { sortNeeds, type WordedNeed } from '../words/needs.js';
import { providerColumns } from '../words/providers.js';
import { capitalised } from '../words/quantities.js';
import { isClosed } from '../words/task.js';
import { dayOf, minuteOf, momentOf } from './clock.js';
import { badge, icon, lookOfTask, NEED_LOOKS, STATE_LOOKS } from './icons.js';
import { html, type Content, type Markup } from './markup.js';
import { anchorOf, commandBox, folded, output, progressBar, prose, section } from './parts.js';
import { holdPanel } from './proof.js';
import { SCRIPT } from './script.js';
import { STYLES } from './styles.js';
import { tasks } from './tasks.js';
import { timeline } from './timeline/chart.js';
import { webPage } from './web-page.js';

/** One file that loads nothing. */
export function renderHtml(report: Report): string {
  const { open, cautions } = sortNeeds(report);
  const sections = [
    {
      id: 'needs',
      title: 'Needs you',
      count: open.length,
      body: needsSection('needs', 'Needs you', open),
    },
    { id: 'cautions', title: 'Cautions', body: needsSection('cautions', 'Cautions', cautions) },
    { id: 'timeline', title: 'Timeline', body: timeline(report) },
    { id: 'tasks', title: report.kind === 'run' ? 'The run' : 'Tasks', body: tasks(report) },
    { id: 'notes', title: 'Notes', body: notesSection(report) },
    { id: 'providers', title: 'Providers', body: providersSection(report) },
  ].filter(({ body }) => body);
  return webPage({
    title: pageTitle(report),
    styles: STYLES,
    script: SCRIPT,
    body: html`${topBar(sections, report.live)}
      <main>${overview(report)}${sections.map(({ body }) => body)}</main>
      <footer>
        Report on <code>${report.id}</code>, made ${momentOf(Date.parse(report.generated_at))} by
        CLI-Router ${ROUTER_VERSION}.
      </footer>`,
  });
}

export function pageTitle(report: Report): string {
  return `${headlineParts(report)[0].slice(0, -1)} · ${report.name}`;
}

function topBar(
  links: readonly { id: string; title: string; count?: number }[],
  live: boolean,
): Content {
  return html`<header id="top">
    <span class="brand">CLI-Router</span>
    <span id="status">${live && badge(STATE_LOOKS.running, 'Running')}</span>
    <nav aria-label="Sections">
      ${links.map(
        ({ id, title, count }) =>
          html`<a href="#${id}"
            >${title}${count !== undefined && html`<span class="count">${formatCount(count)}</span>`}</a
          >`,
      )}
    </nav>
  </header>`;
}

function overview(report: Report): Markup {
  const [result, price] = headlineParts(report);
  const start = Date.parse(report.started_at ?? '');
  const unconfined = sandboxWords(report);
  const [next] = report.next;
  return html`<section id="overview" aria-labelledby="headline">
    <p class="about">
      <span>${capitalised(report.kind)} <b>${report.name}</b></span>
      ${!Number.isNaN(start) && html`<span>${dayOf(start)}, from ${minuteOf(start)}</span>`}
      ${report.branch && html`<span>${icon('branch')}${report.branch}</span>`}
      ${unconfined && html`<span>${unconfined}</span>`}
    </p>
    <h1 id="headline">${result} <span>${price}</span></h1>
    ${report.kind === 'backlog' && strip(report.tasks.filter((task) => !isClosed(task)))}
    ${next && html`<div class="next"><span>${next.purpose}</span>${commandBox(next.command)}</div>`}
  </section>`;
}

const MOST_ICONS = 60;

/** A cell for each task, in order: its state's icon. Where there are many, one bar stands for all. */
function strip(tasks: readonly ReportTask[]): Content {
  if (tasks.length > MOST_ICONS) return progressBar(tasks);
  const cells = tasks.map((task) => {
    const look = lookOfTask(task);
    const label = `${STATE_LABELS[task.state]}: ${task.title}`;
    return html`<span class="${look.tone}" data-task="${anchorOf(task.id)}" title="${label}"
      >${icon(look.icon)}</span
    >`;
  });
  return cells.length > 0 && html`<div class="cells" aria-hidden="true">${cells}</div>`;
}

/** More than this would push the rest of the page out of reach. */
const UNFOLDED = 6;

function needsSection(id: string, title: string, needs: readonly WordedNeed[]): Content {
  const cards = needs.map((need, at) => card(need, `${id}-${at + 1}`));
  const list = folded(cards, UNFOLDED, kindsOf(needs.slice(UNFOLDED)));
  return cards.length > 0 && section(id, title, html`<div class="panel">${list}</div>`);
}

function kindsOf(needs: readonly WordedNeed[]): string {
  const groups = groupBy(needs, ({ kind }) => NEED_LABELS[kind].toLowerCase());
  return `(${[...groups].map(([label, { length }]) => `${label} ×${formatCount(length)}`).join(', ')})`;
}

function card(need: WordedNeed, id: string): Markup {
  const { kind, subject, message, cause, note, command, tasks } = need;
  const task = tasks.length === 1 ? tasks[0] : undefined;
  const isShared = tasks.length > 1;
  return html`<article class="need" id="${id}" tabindex="-1">
    ${badge(NEED_LOOKS[kind], NEED_LABELS[kind])}
    <div>
      <h3>${task ? html`<a href="#${anchorOf(task.id)}">${subject}</a>` : subject}</h3>
      ${prose(message)}
      ${isShared ? taskLinks(tasks, id) : note && html`<p class="quiet">${note}</p>`}
      ${cause && output(cause)} ${kind === 'held' && tasks.map(holdPanel)}
      ${command && !isShared && commandBox(command)}
    </div>
  </article>`;
}

function taskLinks(tasks: readonly ReportTask[], card: string): Markup {
  const each = tasks.map(({ id, title }) => html`<li><a href="#${anchorOf(id)}">${title}</a></li>`);
  return html`<ul class="links">
      ${each}
    </ul>
    <a class="only" href="#only-${card}">Show only these ${formatCount(tasks.length)}</a>`;
}

function notesSection(report: Report): Content {
  const cards = report.notes?.map(
    ({ task, text }) =>
      html`<article class="note">
        ${prose(text)}
        <p class="quiet">From ${task}</p>
      </article>`,
  );
  if (!cards?.length) return undefined;
  return section('notes', 'Notes for later tasks', html`<div class="panel">${cards}</div>`);
}

function providersSection(report: Report): Content {
  if (report.providers.length === 0) return undefined;
  const columns = providerColumns(report.providers);
  const titles = columns.map(
    ({ title, numeric }) => html`<th scope="col" class="${numeric && 'numeric'}">${title}</th>`,
  );
  const rows = report.providers.map((provider) => {
    const cells = columns.map(
      ({ title, numeric, of }) =>
        html`<td data-title="${title}" class="${numeric && 'numeric'}">${of(provider) ?? '–'}</td>`,
    );
    return html`<tr>
      <th scope="row">${provider.provider}</th>
      ${cells}
    </tr>`;
  });
  const table = html`<div class="panel">
    <table>
      <thead>
        <tr>
          <th scope="col">Provider</th>
          ${titles}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
  const note = html`<p class="quiet">Some attempts reported no cost, so the total is a floor.</p>`;
  return section('providers', 'Providers', table, report.cost_is_floor && note);
}
