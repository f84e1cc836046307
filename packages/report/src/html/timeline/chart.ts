import { groupBy } from '../../summary/collections.js';
import type { Report, ReportAttempt, ReportTask } from '../../summary/model.js';
import { attemptPeriod, joinPeriods, waitPeriod, type Period } from '../../summary/periods.js';
import { wasUnavailable } from '../../summary/providers.js';
import { providerChangeWords } from '../../words/providers.js';
import { duration, listed } from '../../words/quantities.js';
import { resultWords } from '../../words/task.js';
import { dayOf, minuteOf } from '../clock.js';
import { html, type Content, type Markup } from '../markup.js';
import { anchorOf, folded, percent, section } from '../parts.js';
import { timeScale, type TimeScale } from './scale.js';

const AXIS_HEIGHT = 22;
const CHANGES_SHOWN = 5;

// These four are shares of the chart's width.
const THINNEST = 0.001;
/** A thinner bar has no room for an edge. */
const THIN = 0.004;
/** A tap on a thinner bar could be meant for its neighbour, so it opens nothing. */
const TAPPABLE = 0.06;
const LABEL_WIDTH = 0.07;

const DESCRIPTION =
  "When each provider worked, failed and was waited for. Each task's route lists the same attempts.";

export function timeline(report: Report): Content {
  const lanes = layOutLanes(report);
  const periods = lanes.flatMap(({ bars, waits }) => [...bars, ...waits]);
  if (periods.length === 0) return undefined;
  const scale = timeScale(periods);
  const bottom = (lanes.at(-1)?.bottom ?? 0) + LANE_GAP / 2;
  const chart = html`<div class="panel chart" role="img" aria-label="${DESCRIPTION}">
    <svg class="plot" height="${bottom + AXIS_HEIGHT}">
      ${axis(scale, bottom)}${lanes.map((lane) => drawLane(lane, scale))}${marks(lanes, scale, bottom)}${lanes.map(laneName)}
    </svg>
  </div>`;
  return section('timeline', 'Timeline', [chart, changeList(report)], legend(lanes, scale));
}

/** What the chart's marks say, for those who cannot point at one pixel. */
function changeList({ provider_changes, tasks }: Report): Content {
  const titles = new Map(tasks.map(({ id, title }) => [id, title]));
  const rows = provider_changes.map((change, at) => {
    const time = Date.parse(change.time ?? '');
    return html`<p class="change" id="change-${at + 1}" tabindex="-1">
      <span class="quiet">${!Number.isNaN(time) && `${dayOf(time)}, ${minuteOf(time)}`}</span>
      <span>${providerChangeWords(change)}</span>
      <span
        ><a href="#${anchorOf(change.task_id)}">${titles.get(change.task_id)}</a>
        <span class="quiet">${change.stage_id}</span></span
      >
    </p>`;
  });
  return (
    rows.length > 0 &&
    html`<h3 class="changes">Changes of provider</h3>
      <div class="panel">${folded(rows, CHANGES_SHOWN)}</div>`
  );
}

function axis({ ticks }: TimeScale, bottom: number): Content {
  let taken = -LABEL_WIDTH / 2;
  const spaced = ticks.filter(({ at }) => {
    const fits = at - taken >= LABEL_WIDTH && at <= 1 - LABEL_WIDTH / 2;
    if (fits) taken = at;
    return fits;
  });
  return spaced.map(({ at, label }, index) => {
    const x = percent(at);
    const kind = index % 3 === 0 ? 'tick' : 'tick wide';
    const text = html`<text class="${kind}" x="${x}" y="${bottom + 16}">${label}</text>`;
    return [line('grid', [x, 0], [x, bottom]), text];
  });
}

function laneName({ name, top }: Lane): Content {
  return name.map(
    (text, at) =>
      html`<text class="name" y="${top - 6 - (name.length - 1 - at) * NAME_HEIGHT}">${text}</text>`,
  );
}

function drawLane({ provider, top, bottom, bars, waits }: Lane, scale: TimeScale): Content {
  const height = bottom - top;
  return [
    html`<rect class="track" width="100%" y="${top}" height="${height}" />`,
    waits.map((wait) =>
      box(wait, scale, { kind: 'wait', y: top, height, title: `Waiting for ${provider}` }),
    ),
    bars.map((bar) =>
      box(bar, scale, {
        kind: kindOf(bar),
        y: bar.y,
        height: BAR_HEIGHT,
        title: `${bar.task.title}: ${listed([bar.attempt.stage_id, resultWords(bar.attempt)])}`,
        anchor: anchorOf(bar.task.id),
      }),
    ),
  ];
}

function box(
  { start, end }: Period,
  { at }: TimeScale,
  look: { kind: string; y: number; height: number; title: string; anchor?: string },
): Markup {
  const width = Math.max(at(end) - at(start), THINNEST);
  const title = `${look.title} (${listed([minuteOf(start), duration((end - start) / 1000)])})`;
  return html`<rect
    class="${listed([look.kind, width < THIN && 'thin'], ' ')}"
    ${look.anchor && width >= TAPPABLE && html`data-task="${look.anchor}"`}
    x="${percent(at(start))}"
    y="${look.y}"
    width="${percent(width)}"
    height="${look.height}"
    ><title>${title}</title></rect
  >`;
}

/** The marks are drawn last, as they cross the lanes. */
function marks(lanes: readonly Lane[], { at, breaks }: TimeScale, bottom: number): Content {
  const point = ({ y }: Bar, time: number): [string, number] => [
    percent(at(time)),
    y + BAR_HEIGHT / 2,
  ];
  const down = lanes.flatMap(({ bars }) => bars).filter((bar) => kindOf(bar) === 'down');
  return [
    breaks.map(percent).map((x) => line('break', [x, 0], [x, bottom])),
    fallbacksOf(lanes).map(([from, to]) => connector(point(from, from.end), point(to, to.start))),
    down.map((bar) => diamond(point(bar, bar.end))),
  ];
}

/** Explains only the marks that the chart has. */
function legend(lanes: readonly Lane[], { breaks }: TimeScale): Markup {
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

/** `x` is a percentage, so that the chart fits any width. */
type Point = readonly [x: string | number, y: number];

function line(kind: string, [x1, y1]: Point, [x2, y2]: Point): Markup {
  return html`<line class="${kind}" x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" />`;
}

function diamond([x, y]: Point): Markup {
  return html`<svg x="${x}" y="${y}"><path class="down" d="M0-7l7 7l-7 7l-7-7z" /></svg>`;
}

function connector(from: Point, to: Point): Markup {
  const dot = html`<circle class="fallback" cx="${to[0]}" cy="${to[1]}" r="3.5" />`;
  return html`${line('fallback', from, to)}${dot}`;
}

const BAR_HEIGHT = 20;
const ROW_HEIGHT = BAR_HEIGHT + 4;
const LANE_GAP = 14;
const NAME_HEIGHT = 16;
/** SVG does not wrap text, and this many letters fit a phone. */
const NAME_LINE = /.{1,24}/gsu;

interface Bar extends Period {
  readonly task: ReportTask;
  readonly attempt: ReportAttempt;
  readonly y: number;
}

interface Lane {
  readonly provider: string;
  /** Its name, as the lines above it. */
  readonly name: readonly string[];
  readonly top: number;
  readonly bottom: number;
  readonly bars: readonly Bar[];
  readonly waits: readonly Period[];
}

/** A lane for each provider, with as many rows as it had attempts at once. In pixels. */
function layOutLanes({ tasks, providers, generated_at: now }: Report): Lane[] {
  const timed = tasks.flatMap((task) =>
    task.attempts.flatMap((attempt) => {
      const period = attempt.skipped ? undefined : attemptPeriod(attempt, now);
      return period ? [{ ...period, task, attempt }] : [];
    }),
  );
  const attempts = groupBy(timed, ({ attempt }) => attempt.provider);
  const waits = groupBy(
    tasks.flatMap((task) => task.waits),
    ({ provider }) => provider,
  );
  let next = LANE_GAP / 2;
  return providers.map(({ provider }) => {
    const name = provider.match(NAME_LINE) ?? [];
    const top = next + name.length * NAME_HEIGHT;
    const rowEnds: number[] = [];
    const bars = (attempts.get(provider) ?? [])
      .sort((a, b) => a.start - b.start)
      .map((bar) => {
        const free = rowEnds.findIndex((end) => end <= bar.start);
        const row = free === -1 ? rowEnds.length : free;
        rowEnds[row] = bar.end;
        return { ...bar, y: top + row * ROW_HEIGHT };
      });
    const bottom = top + Math.max(rowEnds.length - 1, 0) * ROW_HEIGHT + BAR_HEIGHT;
    const waited = waits.get(provider)?.flatMap((wait) => waitPeriod(wait, now) ?? []) ?? [];
    next = bottom + LANE_GAP;
    return { provider, name, top, bottom, bars, waits: joinPeriods(waited) };
  });
}

function kindOf({ attempt }: Bar): 'work' | 'rejected' | 'down' {
  if (attempt.failure_kind === null || attempt.failure_kind === 'interrupted') return 'work';
  return wasUnavailable(attempt) ? 'down' : 'rejected';
}

/** Each attempt that a provider turned away, with the one that took its place. */
function fallbacksOf(lanes: readonly Lane[]): [from: Bar, to: Bar][] {
  const byStage = groupBy(
    lanes.flatMap(({ bars }) => bars).sort((a, b) => a.start - b.start),
    ({ task, attempt }) => JSON.stringify([task.id, attempt.stage_id]),
  );
  return [...byStage.values()].flatMap((bars) =>
    bars.flatMap((bar, index): [Bar, Bar][] => {
      const before = bars[index - 1];
      const tookOver = bar.attempt.reason?.kind === 'fallback';
      return before && tookOver && kindOf(before) === 'down' ? [[before, bar]] : [];
    }),
  );
}
