// Each state has a shape of its own, so that none is told by its colour alone.
import type { Need, ReportState, ReportTask } from '../summary/model.js';
import { isDoubtful } from '../summary/review.js';
import { html, type Markup } from './markup.js';

const RING = 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13';

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  tick: `${RING}M5.2 8.2l2 2l3.7-4.2`,
  merged: 'M4 2v12M4 3c0 4 3 5.5 7 5.5M12.7 6.8a1.7 1.7 0 1 0 .01 0',
  question: `${RING}M6.2 6.4a1.850 1.850 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2M8 11.4v.1`,
  cross: 'M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM6 6l4 4M10 6l-4 4',
  pause: `${RING}M6.5 5.7v4.6M9.5 5.7v4.6`,
  equal: `${RING}M5.5 6.6h5M5.5 9.4h5`,
  lock: 'M3.5 7h9v7h-9zM5.5 7V4.7a2.5 2.5 0 0 1 5 0V7',
  play: `${RING}M6.7 5.5l3.8 2.5l-3.8 2.5z`,
  ring: RING,
  done: 'M3.5 8.5l3 3l6-7',
  dash: 'M4 8h8',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1',
  turn: 'M3.5 2.5v4a3 3 0 0 0 3 3h6M10 6.5l3 3l-3 3',
  branch: 'M4.5 2v12M4.5 11c0-3.5 7-1.5 7-5.5M11.5 2a1.7 1.7 0 1 0 .01 0',
} as const;

type IconName = keyof typeof PATHS;
export type Tone = 'good' | 'ask' | 'bad' | 'warn' | 'busy' | 'quiet';

export interface Look {
  readonly icon: IconName;
  readonly tone: Tone;
}

export const STATE_LOOKS: Readonly<Record<ReportState, Look>> = {
  landed: { icon: 'tick', tone: 'good' },
  merged: { icon: 'merged', tone: 'good' },
  succeeded: { icon: 'tick', tone: 'good' },
  needs_answer: { icon: 'question', tone: 'ask' },
  held: { icon: 'pause', tone: 'ask' },
  needs_approval: { icon: 'question', tone: 'ask' },
  failed: { icon: 'cross', tone: 'bad' },
  interrupted: { icon: 'pause', tone: 'warn' },
  no_change: { icon: 'equal', tone: 'warn' },
  blocked: { icon: 'lock', tone: 'quiet' },
  running: { icon: 'play', tone: 'busy' },
  pending: { icon: 'ring', tone: 'quiet' },
  done: { icon: 'done', tone: 'quiet' },
  skipped: { icon: 'dash', tone: 'quiet' },
  dropped: { icon: 'dash', tone: 'quiet' },
  undone: { icon: 'dash', tone: 'quiet' },
  unknown: { icon: 'dash', tone: 'quiet' },
};

export const NEED_LOOKS: Readonly<Record<Need['kind'], Look>> = {
  stopped: STATE_LOOKS.interrupted,
  held: STATE_LOOKS.held,
  question: STATE_LOOKS.needs_answer,
  approval: STATE_LOOKS.needs_approval,
  failure: STATE_LOOKS.failed,
  interrupted: STATE_LOOKS.interrupted,
  no_change: STATE_LOOKS.no_change,
  blocked: { icon: 'lock', tone: 'warn' },
  caution: { icon: 'warning', tone: 'warn' },
};

/** Work that landed is green only if it is verified, and has no caution. */
export function lookOfTask(task: ReportTask): Look {
  return isDoubtful(task) ? NEED_LOOKS.caution : STATE_LOOKS[task.state];
}

export function icon(name: IconName): Markup {
  return html`<svg class="icon" aria-hidden="true"><use href="#icon-${name}" /></svg>`;
}

export function badge({ icon: name, tone }: Look, label: string): Markup {
  return html`<span class="badge ${tone}">${icon(name)}${label}</span>`;
}

export function iconDefinitions(): Markup {
  const symbols = Object.entries(PATHS).map(
    ([name, path]) =>
      html`<symbol id="icon-${name}" viewBox="0 0 16 16"><path d="${path}" /></symbol>`,
  );
  return html`<svg class="definitions" aria-hidden="true">
    ${symbols}
    <pattern
      id="hatch"
      width="5"
      height="5"
      patternUnits="userSpaceOnUse"
      patternTransform="rotate(45)"
    >
      <path d="M2 0v5" />
    </pattern>
  </svg>`;
}
