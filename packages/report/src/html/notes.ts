import type { Report } from '../summary/model.js';
import { html, type Content } from './markup.js';
import { prose, section } from './parts.js';

export function notes(report: Report): Content {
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
