import { createHash } from 'node:crypto';
import { formatCount, ROUTER_VERSION } from '@cli-router/core/internal';
import type { Report } from '../summary/model.js';
import { headlineParts } from '../words/headline.js';
import { momentOf } from './clock.js';
import { badge, iconDefinitions, STATE_LOOKS } from './icons.js';
import { html, Markup, type Content } from './markup.js';
import { needs, type Controls } from './needs.js';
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

const STYLES = [BASE, LAYOUT, CHART, TASKS, NARROW].join('');

/** What a server adds to make the page act. Its script may call that server, and nothing else. */
export interface PageExtension {
  readonly controls: Controls;
  readonly script: string;
  readonly styles: string;
}

/** One file that loads nothing. */
export function renderHtml(report: Report): string {
  return renderPage(report, undefined);
}

export function renderPage(report: Report, extension: PageExtension | undefined): string {
  const styles = STYLES + (extension?.styles ?? '');
  const script = SCRIPT + (extension?.script ?? '');
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(styles)}`,
    `script-src ${hashOf(script)}`,
    ...(extension ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const sections = [
    {
      id: 'needs',
      title: 'Needs you',
      count: report.needs.length,
      body: needs(report, extension?.controls),
    },
    { id: 'timeline', title: 'Timeline', body: timeline(report) },
    {
      id: 'tasks',
      title: report.kind === 'run' ? 'The run' : 'Tasks',
      body: tasks(report, extension?.controls),
    },
    { id: 'providers', title: 'Providers', body: providers(report) },
  ].filter(({ body }) => body);
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>${headlineParts(report)[0].slice(0, -1)} · ${report.name}</title>
        ${new Markup(`<style>${styles}</style>`)}
      </head>
      <body>
        ${iconDefinitions()}${topBar(sections, report.live)}
        <main id="report">${overview(report)}${sections.map(({ body }) => body)}</main>
        <footer id="made">
          Report on <code>${report.id}</code>, made ${momentOf(Date.parse(report.generated_at))} by
          CLI-Router ${ROUTER_VERSION}.
        </footer>
        ${new Markup(`<script>${script}</script>`)}
      </body>
    </html>`;
  return `${page.source}\n`;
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

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
