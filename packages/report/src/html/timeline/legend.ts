import { html, type Markup } from '../markup.js';
import { fallbacksOf, kindOf, type Lane } from './lanes.js';
import type { TimeScale } from './scale.js';
import { connector, diamond, line } from './shapes.js';

/** Explains only the marks that the chart has. */
export function legend(lanes: readonly Lane[], { breaks }: TimeScale): Markup {
  const kinds = new Set(lanes.flatMap(({ bars }) => bars.map(kindOf)));
  const keys = [
    kinds.has('work') && key('Work', swatch('work')),
    kinds.has('rejected') && key('Rejected or failed', swatch('rejected')),
    kinds.has('down') && key('Unavailable', diamond([9, 8])),
    fallbacksOf(lanes).length > 0 && key('Fallback', connector([9, 0], [9, 12])),
    lanes.some(({ waits }) => waits.length > 0) && key('Waiting', swatch('wait')),
    breaks.length > 0 && key('Idle time left out', line('break', [9, 0], [9, 16])),
  ];
  return html`<ul class="legend chart">
    ${keys}
  </ul>`;
}

function key(label: string, mark: Markup): Markup {
  return html`<li><svg aria-hidden="true">${mark}</svg>${label}</li>`;
}

function swatch(kind: string): Markup {
  return html`<rect class="${kind}" x="1" y="2" width="16" height="12" />`;
}
