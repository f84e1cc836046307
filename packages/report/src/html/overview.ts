import type { Report } from '../model/report.js';
import type { ReportTask } from '../model/task.js';
import { headlineParts } from '../words/headline.js';
import { STATE_LABELS } from '../words/labels.js';
import { capitalised } from '../words/quantities.js';
import { isClosed } from '../words/task.js';
import { dayOf, minuteOf } from './clock.js';
import { icon, STATE_LOOKS } from './icons.js';
import { html, type Content, type Markup } from './markup.js';
import { anchorOf, commandBox, percent } from './parts.js';

const [STRIP_HEIGHT, CELL_WIDTH] = [28, 40];

export function overview(report: Report): Markup {
  const [result, price] = headlineParts(report);
  const start = Date.parse(report.started_at ?? '');
  const next = report.next_command;
  return html`<section id="overview" aria-labelledby="headline">
    <p class="about">
      <span>${capitalised(report.kind)} <b>${report.name}</b></span>
      ${!Number.isNaN(start) && html`<span>${dayOf(start)}, from ${minuteOf(start)}</span>`}
      ${report.branch && html`<span>${icon('branch')}${report.branch}</span>`}
    </p>
    <h1 id="headline">${result} <span>${price}</span></h1>
    ${report.kind === 'backlog' && strip(report.tasks.filter((task) => !isClosed(task)))}
    ${
      next &&
      html`<div class="next">
        <span>${report.live ? 'Follow it' : 'To take the work'}</span>${commandBox(next)}
      </div>`
    }
  </section>`;
}

/** A cell for each task, in order. Those that need the user stand taller. */
function strip(tasks: readonly ReportTask[]): Content {
  if (tasks.length === 0) return undefined;
  const gap = tasks.length > 120 ? 0 : Math.min(Math.max(0.004 * tasks.length, 0.1), 0.25);
  const share = 1 / (tasks.length - gap);
  const cells = tasks.map(({ id, title, state }, index) => {
    const { tone } = STATE_LOOKS[state];
    const height = { quiet: 5, good: 14, busy: 20, ask: 28, bad: 28, warn: 28 }[tone];
    return html`<rect
      class="${tone}"
      data-task="${anchorOf(id)}"
      x="${percent(index * share)}"
      y="${STRIP_HEIGHT - height}"
      width="${percent(share * (1 - gap))}"
      height="${height}"
      rx="${gap > 0 ? 2.5 : 0}"
      ><title>${STATE_LABELS[state]}: ${title}</title></rect
    >`;
  });
  return html`<svg
    class="strip ${gap === 0 && 'dense'}"
    width="${tasks.length * CELL_WIDTH}"
    height="${STRIP_HEIGHT}"
    aria-hidden="true"
  >
    ${cells}
  </svg>`;
}
