import { formatCount, ROUTER_VERSION } from '@cli-router/core/internal';
import type { Report } from '../summary/model.js';
import { headlineParts } from '../words/headline.js';
import { sortNeeds } from '../words/needs.js';
import { momentOf } from './clock.js';
import { badge, STATE_LOOKS } from './icons.js';
import { html, type Content } from './markup.js';
import { needsSection } from './needs.js';
import { notes } from './notes.js';
import { overview } from './overview.js';
import { providers } from './providers.js';
import { SCRIPT } from './script.js';
import { BASE } from './styles/base.js';
import { CHART } from './styles/chart.js';
import { LAYOUT } from './styles/layout.js';
import { NARROW } from './styles/narrow.js';
import { TASKS } from './styles/tasks.js';
import { tasks } from './tasks.js';
import { timeline } from './timeline/chart.js';
import { webPage } from './web-page.js';

/** Colours, type, and the parts of a task, for another page that shows one. */
export const BASE_STYLES = BASE + TASKS;

const STYLES = [BASE, LAYOUT, CHART, TASKS, NARROW].join('');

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
    { id: 'notes', title: 'Notes', body: notes(report) },
    { id: 'providers', title: 'Providers', body: providers(report) },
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
