import { formatCount } from '@cli-router/core/internal';
import { groupBy } from '../summary/collections.js';
import type { Report, ReportTask } from '../summary/model.js';
import { NEED_LABELS } from '../words/labels.js';
import { wordNeeds, type WordedNeed } from '../words/needs.js';
import { badge, NEED_LOOKS } from './icons.js';
import { html, type Content, type Markup } from './markup.js';
import { anchorOf, commandBox, output, prose, section } from './parts.js';
import { holdPanel } from './proof.js';

/** More than this would push the rest of the page out of reach. */
const UNFOLDED = 6;

export type Controls = (task: ReportTask) => Content;

export function needs(report: Report, controls: Controls | undefined): Content {
  const worded = wordNeeds(report);
  const cards = worded.map((need) => card(need, controls));
  if (cards.length === 0) return undefined;
  const shown = cards.length > UNFOLDED + 1 ? UNFOLDED : cards.length;
  const rest = cards.slice(shown);
  return section('needs', 'Needs you', [
    html`<div class="panel" id="needs-list">
      ${cards.slice(0, shown)}
      ${
        rest.length > 0 &&
        html`<details class="more" id="needs-more">
          <summary>
            ${formatCount(rest.length)} more
            <span class="quiet">${kindsOf(worded.slice(shown))}</span>
          </summary>
          ${rest}
        </details>`
      }
    </div>`,
  ]);
}

function kindsOf(folded: readonly WordedNeed[]): string {
  const groups = groupBy(folded, ({ kind }) => NEED_LABELS[kind].toLowerCase());
  return `(${[...groups].map(([label, { length }]) => `${label} ×${formatCount(length)}`).join(', ')})`;
}

function card(need: WordedNeed, controls: Controls | undefined): Markup {
  const { kind, subject, message, cause, note, command, tasks } = need;
  const task = tasks.length === 1 ? tasks[0] : undefined;
  const actions = task && kind !== 'caution' ? controls?.(task) : undefined;
  return html`<article class="need" ${task && actions && html`id="need-${anchorOf(task.id)}"`}>
    ${badge(NEED_LOOKS[kind], NEED_LABELS[kind])}
    <div>
      <h3>${task ? html`<a href="#${anchorOf(task.id)}">${subject}</a>` : subject}</h3>
      ${prose(message)} ${note && html`<p class="quiet">${note}</p>`} ${cause && output(cause)}
      ${kind === 'held' && tasks.map(holdPanel)} ${actions ?? (command && commandBox(command))}
    </div>
  </article>`;
}
