// Small pieces that several sections of the page share.
import { formatCount } from '@cli-router/core/internal';
import { shellWord, type Command } from '@cli-router/workflow/internal';
import { groupBy } from '../summary/collections.js';
import type { ChangedFile, ReportTask } from '../summary/model.js';
import { isClosed, lineCounts } from '../words/task.js';
import { lookOfTask } from './icons.js';
import { html, type Content, type Markup } from './markup.js';

/** A task's id as that of an element, which needs no escaping in a link. */
export function anchorOf(taskId: string): string {
  return `task-${taskId.replace(/[^a-z\d-]/gi, (character) => `_${character.charCodeAt(0)}_`)}`;
}

export function section(id: string, title: string, body: Content, aside?: Content): Markup {
  return html`<section id="${id}" aria-labelledby="${id}-title">
    <div class="heading" id="${id}-heading">
      <h2 id="${id}-title">${title}</h2>
      ${aside}
    </div>
    ${body}
  </section>`;
}

/** The first `most` rows, and the others behind a fold. One row alone is not worth a fold. */
export function folded(rows: readonly Markup[], most: number, note?: string): Content {
  if (rows.length <= most + 1) return rows;
  return html`${rows.slice(0, most)}
    <details class="more">
      <summary>${formatCount(rows.length - most)} more <span class="quiet">${note}</span></summary>
      ${rows.slice(most)}
    </details>`;
}

export function commandBox(command: Command): Markup {
  const words = command.map((word, at) => [at > 0 && ' ', html`<span>${shellWord(word)}</span>`]);
  return html`<div class="command">
    <code>${words}</code><button type="button" data-copy>Copy</button>
  </div>`;
}

/** Someone's own words, with their line breaks. */
export function prose(text: string): Markup {
  return html`<p class="prose">${text}</p>`;
}

export function output(text: string): Markup {
  return html`<pre class="output">${text}</pre>`;
}

export function changedLines(files: readonly ChangedFile[]): Content {
  const [added, removed] = lineCounts(files) ?? [];
  return (
    added &&
    html`<span class="lines"
      ><span class="good">${added}</span>
      <span class="bad">${removed?.replace('-', '−')}</span></span
    >`
  );
}

export function percent(fraction: number): string {
  return `${Number((fraction * 100).toFixed(3))}%`;
}

/** A stretch for each tone, as wide as its share of the tasks that were to be done. */
export function progressBar(tasks: readonly ReportTask[]): Content {
  const open = tasks.filter((task) => !isClosed(task) && task.state !== 'dropped');
  let before = 0;
  const stretches = [...groupBy(open, (task) => lookOfTask(task).tone)].map(
    ([tone, { length }]) => {
      const x = percent(before / open.length);
      before += length;
      return html`<rect
        class="${tone}"
        x="${x}"
        width="${percent(length / open.length)}"
        height="100%"
      />`;
    },
  );
  return open.length > 0 && html`<svg class="progress" aria-hidden="true">${stretches}</svg>`;
}

/** Each name with its value, leaving out those that have none. */
export function terms(rows: Readonly<Record<string, Content>>): Content {
  return Object.entries(rows).map(
    ([name, value]) =>
      value &&
      html`<div>
        <dt>${name}</dt>
        <dd>${value}</dd>
      </div>`,
  );
}
