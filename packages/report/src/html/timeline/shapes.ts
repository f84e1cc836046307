// What the timeline and its legend are drawn with. `x` is a percentage, so the chart fits any width.
import { html, type Markup } from '../markup.js';

type Point = readonly [x: string | number, y: number];

export function line(kind: string, [x1, y1]: Point, [x2, y2]: Point): Markup {
  return html`<line class="${kind}" x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" />`;
}

export function diamond([x, y]: Point): Markup {
  return html`<svg x="${x}" y="${y}"><path class="down" d="M0-7l7 7l-7 7l-7-7z" /></svg>`;
}

export function connector(from: Point, to: Point): Markup {
  const dot = html`<circle class="fallback" cx="${to[0]}" cy="${to[1]}" r="3.5" />`;
  return html`${line('fallback', from, to)}${dot}`;
}
