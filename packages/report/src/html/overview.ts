import type { Report, ReportTask } from '../summary/model.js';
import { headlineParts, sandboxWords } from '../words/headline.js';
import { STATE_LABELS } from '../words/labels.js';
import { capitalised } from '../words/quantities.js';
import { isClosed } from '../words/task.js';
import { dayOf, minuteOf } from './clock.js';
import { icon, lookOfTask } from './icons.js';
import { html, type Content, type Markup } from './markup.js';
import { anchorOf, commandBox, percent } from './parts.js';

const MOST_ICONS = 60;
const MOST_GAPS = 120;
const STRIP_HEIGHT = 28;
/** Tasks that need the user stand tallest. */
const BAR_HEIGHTS = { quiet: 5, good: 14, busy: 20, ask: 28, bad: 28, warn: 28 };

export function overview(report: Report): Markup {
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

/** A cell for each task, in order: its state's icon, or where there are many, a bar. */
function strip(tasks: readonly ReportTask[]): Content {
  if (tasks.length > MOST_ICONS) return bars(tasks);
  const cells = tasks.map((task) => {
    const look = lookOfTask(task);
    return html`<span class="${look.tone}" data-task="${anchorOf(task.id)}" title="${labelOf(task)}"
      >${icon(look.icon)}</span
    >`;
  });
  return cells.length > 0 && html`<div class="cells" aria-hidden="true">${cells}</div>`;
}

function bars(tasks: readonly ReportTask[]): Markup {
  const fill = tasks.length > MOST_GAPS ? 1 : 0.75;
  const cells = tasks.map((task, index) => {
    const { tone } = lookOfTask(task);
    return html`<rect
      class="${tone}"
      x="${percent(index / tasks.length)}"
      y="${STRIP_HEIGHT - BAR_HEIGHTS[tone]}"
      width="${percent(fill / tasks.length)}"
      height="${BAR_HEIGHTS[tone]}"
      ><title>${labelOf(task)}</title></rect
    >`;
  });
  return html`<svg class="strip" height="${STRIP_HEIGHT}" aria-hidden="true">${cells}</svg>`;
}

function labelOf({ state, title }: ReportTask): string {
  return `${STATE_LABELS[state]}: ${title}`;
}
