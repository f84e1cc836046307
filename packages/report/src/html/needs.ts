import { formatCount } from '@cli-router/core/internal';
import { groupBy } from '../summary/collections.js';
import type { ReportTask } from '../summary/model.js';
import { NEED_LABELS } from '../words/labels.js';
import type { WordedNeed } from '../words/needs.js';
import { badge, NEED_LOOKS } from './icons.js';
import { html, type Content, type Markup } from './markup.js';
import { anchorOf, commandBox, folded, output, prose, section } from './parts.js';
import { holdPanel } from './proof.js';

/** More than this would push the rest of the page out of reach. */
const UNFOLDED = 6;

export function needsSection(id: string, title: string, needs: readonly WordedNeed[]): Content {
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
      ${prose(message)} ${isShared ? links(tasks, id) : note && html`<p class="quiet">${note}</p>`}
      ${cause && output(cause)} ${kind === 'held' && tasks.map(holdPanel)}
      ${command && !isShared && commandBox(command)}
    </div>
  </article>`;
}

function links(tasks: readonly ReportTask[], card: string): Markup {
  const each = tasks.map(({ id, title }) => html`<li><a href="#${anchorOf(id)}">${title}</a></li>`);
  return html`<ul class="links">
      ${each}
    </ul>
    <a class="only" href="#only-${card}">Show only these ${formatCount(tasks.length)}</a>`;
}
