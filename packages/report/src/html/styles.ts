import { STATE_LABELS } from '../words/labels.js';

/** Colours, type, and the parts that every section uses. Text meets WCAG AA in both schemes. */
const BASE = `
:root {
  --page: #f7f6f2; --panel: #fff; --inset: #f5f4f0; --line: #e5e3dc; --edge: #c9c6bc;
  --ink: #1c1d21; --quiet: #63656c;
  --good: #17733f; --ask: #5646d6; --bad: #bd2a26; --warn: #8f5700; --busy: #0b66b0;
  --good-fill: #4aa874; --ask-fill: #6d5ee8; --bad-fill: #de4a42; --warn-fill: #e5a02c;
  --work: #5a7fae; --added: #e6f6eb; --removed: #fdecea;
  --sans: ui-sans-serif, -apple-system, Inter, 'Segoe UI', system-ui, sans-serif;
  --mono: ui-monospace, 'SF Mono', 'JetBrains Mono', Menlo, Consolas, monospace;
  --gutter: 24px; --pad: 20px;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111216; --panel: #191b20; --inset: #121317; --line: #2a2d34; --edge: #4a4e58;
    --ink: #e9e9ec; --quiet: #9c9fa9;
    --good: #62cb8e; --ask: #aca3ff; --bad: #ff8a80; --warn: #ecb652; --busy: #72b9f7;
    --good-fill: #3d9a67; --ask-fill: #8d81f7; --bad-fill: #ee6258; --warn-fill: #e0a236;
    --work: #6287b8; --added: #15291e; --removed: #321b1b;
  }
}
* { box-sizing: border-box; margin: 0; }
html { scroll-padding-top: 68px; -webkit-text-size-adjust: 100%; }
body {
  background: var(--page); color: var(--ink); font: 15px/1.5 var(--sans);
  overflow-wrap: anywhere; -webkit-font-smoothing: antialiased;
}
code, pre, .diff { font: 12.5px/1.6 var(--mono); font-variant-ligatures: none; tab-size: 4; }
b, h2, h3 { font-weight: 600; }
a { color: inherit; text-decoration-color: var(--edge); text-underline-offset: 3px; }
a:hover { text-decoration-color: currentColor; }
:focus-visible { outline: 2px solid var(--busy); outline-offset: 2px; border-radius: 4px; }
button {
  padding: 3px 10px; border: 1px solid var(--edge); border-radius: 6px; background: var(--panel);
  color: var(--ink); font: 500 12.5px/1.5 var(--sans); white-space: nowrap; cursor: pointer;
}
button:hover { border-color: var(--quiet); }
summary { list-style: none; cursor: pointer; position: relative; }
summary::-webkit-details-marker { display: none; }
summary:hover { background: var(--inset); }
summary:focus-visible { outline-offset: -2px; border-radius: 8px; }
summary::before {
  content: ''; position: absolute; left: 14px; top: calc(var(--middle) - 3px); width: 6px; height: 6px;
  border: solid var(--quiet); border-width: 0 1.5px 1.5px 0; rotate: -45deg;
}
[open] > summary::before { rotate: 45deg; translate: 1px -2px; }

.good { color: var(--good); } .ask { color: var(--ask); } .bad { color: var(--bad); }
.warn { color: var(--warn); } .busy { color: var(--busy); } .quiet { color: var(--quiet); }
.unseen, .definitions { position: absolute; width: 1px; height: 1px; clip-path: inset(50%); overflow: hidden; }
.icon {
  flex: none; width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.4;
  stroke-linecap: round; stroke-linejoin: round;
}
.badge { display: inline-flex; align-items: center; gap: 6px; font-size: 13px; font-weight: 550; white-space: nowrap; }
.count { color: var(--quiet); font-variant-numeric: tabular-nums; }
.panel { background: var(--panel); border: 1px solid var(--line); border-radius: 12px; overflow: clip; }
.progress { display: block; width: 100%; height: 6px; margin-top: 12px; border-radius: 3px; }
.progress .good { fill: var(--good-fill); } .progress .ask { fill: var(--ask-fill); }
.progress .bad { fill: var(--bad-fill); } .progress .warn { fill: var(--warn-fill); }
.progress .busy { fill: var(--work); } .progress .quiet { fill: var(--edge); }
.prose { white-space: pre-wrap; max-width: 78ch; }
.output { padding: 10px 14px; background: var(--inset); white-space: pre-wrap; }
.command {
  display: inline-flex; align-items: center; gap: 14px; max-width: 100%; padding: 4px 4px 4px 12px;
  border: 1px solid var(--line); border-radius: 9px; background: var(--panel);
}
.command span { display: inline-block; }
.command code::before { content: '$ ' / ''; color: var(--quiet); }
.command button { border-color: transparent; background: var(--inset); }
.command button:hover { border-color: var(--edge); }
`;

/** The frame of the page, the overview, the needs and the providers. */
const LAYOUT = `
header, main, footer { padding-inline: max(var(--gutter), 50% - 540px); }
header {
  position: sticky; top: 0; z-index: 2; display: flex; align-items: center; gap: 16px; height: 52px;
  border-bottom: 1px solid var(--line); background: var(--page); font-size: 13.5px; white-space: nowrap;
}
.brand { font-weight: 650; letter-spacing: -0.01em; }
#status { display: flex; }
nav { display: flex; gap: 22px; margin-left: auto; }
nav a { padding-block: 8px; color: var(--quiet); text-decoration: none; }
nav a:hover { color: var(--ink); }
nav .count {
  margin-left: 6px; padding: 1px 6px; border-radius: 9px; background: var(--ink); color: var(--page);
  font-size: 11.5px; font-weight: 600;
}
footer { padding-block: 40px 56px; color: var(--quiet); font-size: 13px; }
section { margin-top: 44px; }
.heading {
  display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between;
  gap: 8px 24px; margin-bottom: 12px; font-size: 13px;
}
h2 { font-size: 18px; letter-spacing: -0.015em; }

.about { display: flex; flex-wrap: wrap; gap: 2px 20px; color: var(--quiet); font-size: 13.5px; }
.about b { color: var(--ink); }
.about .icon { margin-right: 4px; vertical-align: -3px; }
h1 { margin-top: 12px; font-size: clamp(25px, 4vw, 38px); font-weight: 620; line-height: 1.18; letter-spacing: -0.028em; }
h1 span { display: block; color: var(--quiet); font-weight: 420; }
.cells { display: flex; flex-wrap: wrap; gap: 4px; margin-top: 20px; }
.cells span {
  display: grid; place-items: center; width: 32px; height: 32px; border-radius: 8px;
  background: color-mix(in srgb, currentColor 13%, transparent);
}
.cells .icon { width: 18px; height: 18px; }
.cells .ask { background: var(--ask); } .cells .bad { background: var(--bad); } .cells .warn { background: var(--warn); }
.cells :is(.ask, .bad, .warn) .icon { stroke: var(--page); }
#overview .progress { height: 10px; margin-top: 22px; }
[data-task] { cursor: pointer; }
[data-task]:hover { opacity: 0.7; }
.next { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 14px; margin-top: 22px; color: var(--quiet); font-size: 13.5px; }
.next code { color: var(--ink); }

.need { display: grid; grid-template-columns: 116px minmax(0, 1fr); align-items: start; padding: 18px var(--pad); }
.need + .need, .more, .more .need { border-top: 1px solid var(--line); }
.note { padding: 12px var(--pad); overflow-wrap: anywhere; }
.note + .note { border-top: 1px solid var(--line); }
.need > .badge { height: 22px; }
.need h3 { font-size: 15px; }
.need p { margin-top: 2px; }
.need .output { margin-top: 10px; border-radius: 8px; }
.need .command { margin-top: 10px; }
.links { display: flex; flex-wrap: wrap; gap: 0 18px; max-height: 96px; margin: 4px 0; padding: 0; overflow-y: auto; list-style: none; }
.links a, .only { display: inline-block; padding-block: 4px; font-size: 13.5px; line-height: 24px; }
.only { font-weight: 550; }
#only { padding: 10px var(--pad); background: var(--inset); font-size: 13.5px; }
.more > summary { --middle: 22px; padding: 12px 34px; font-size: 13.5px; font-weight: 550; }

table { width: 100%; border-collapse: collapse; font-size: 13.5px; overflow-wrap: normal; }
th, td { padding: 12px; text-align: left; vertical-align: baseline; }
th:first-child { padding-left: var(--pad); overflow-wrap: anywhere; min-width: 110px; }
tr > :last-child { padding-right: var(--pad); }
thead th { padding-block: 10px; color: var(--quiet); font-size: 12.5px; font-weight: 500; }
tbody tr { border-top: 1px solid var(--line); }
tbody th { font-weight: 600; }
.numeric { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }

@media print {
  header, button, .filter { display: none; }
  .need, .task > summary { break-inside: avoid; }
}
`;

/** The timeline, and its legend. */
const CHART = `
.panel.chart { display: flex; padding: 14px var(--pad) 10px; }
.chart .plot { flex: 1; min-width: 0; }
.chart svg { overflow: visible; }
.chart text { fill: var(--quiet); font-size: 12px; font-variant-numeric: tabular-nums; }
.chart text.name { paint-order: stroke; stroke: var(--panel); stroke-width: 5px; fill: var(--ink); font-size: 13px; font-weight: 600; }
.chart .tick { text-anchor: middle; }
.chart .grid { stroke: var(--line); }
.chart .break { stroke: var(--quiet); stroke-width: 2; stroke-dasharray: 0 5; stroke-linecap: round; }
.chart rect { rx: 3px; }
.chart .track { fill: var(--inset); }
.chart .work { fill: var(--work); stroke: var(--panel); stroke-width: 0.8; }
.chart .work.thin { stroke: none; }
.chart .thin { rx: 0; }
.chart .rejected { fill: var(--removed); stroke: var(--bad-fill); stroke-width: 1.3; }
.chart .down { fill: var(--warn-fill); stroke: var(--panel); }
.chart path.down { pointer-events: none; }
.chart .wait { fill: url(#hatch); }
#hatch path { stroke: var(--warn-fill); stroke-width: 1.5; }
.chart line.fallback { stroke: var(--ink); stroke-width: 1.2; }
.chart circle.fallback { fill: var(--ink); stroke: var(--panel); }
h3.changes { margin: 18px 0 8px; font-size: 13.5px; }
.change { display: grid; grid-template-columns: 140px minmax(0, 2fr) minmax(0, 3fr); gap: 0 16px; padding: 9px var(--pad); font-size: 13.5px; }
.change + .change, .more .change { border-top: 1px solid var(--line); }
.change a { display: inline-block; margin-right: 6px; min-height: 24px; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 16px; padding: 0; color: var(--quiet); list-style: none; }
.legend li { display: flex; align-items: center; gap: 5px; }
.legend li > svg { width: 18px; height: 16px; }
`;

const FILTERED_OUT = Object.keys(STATE_LABELS).map(
  (state) => `#tasks:has(#show-${state}:checked) .task:not([data-state=${state}])`,
);

/** The list of tasks, its filter, and what unfolds from it. */
const TASKS = `
.filter { display: flex; flex-wrap: wrap; gap: 6px; min-width: 0; padding: 0; border: 0; }
.filter label {
  position: relative; display: flex; align-items: center; gap: 6px; padding: 4px 11px;
  border: 1px solid var(--line); border-radius: 16px; font-weight: 550;
}
.filter input { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; cursor: pointer; }
.filter label:hover { border-color: var(--edge); }
.filter label:has(:checked) { border-color: var(--ink); background: var(--panel); box-shadow: 0 0 0 0.5px var(--ink); }
.filter label:has(:focus-visible) { outline: 2px solid var(--busy); outline-offset: 2px; }
${FILTERED_OUT.join(',\n')} { display: none; }

.task { margin-top: -1px; border-top: 1px solid var(--line); }
.task > summary {
  --middle: 22px; display: grid; grid-template-columns: 160px minmax(0, 1fr) auto; align-items: start;
  padding: 11px var(--pad) 11px 34px; font-size: 14.5px; line-height: 22px;
}
.task > summary > .badge { height: 22px; }
.task[open] > summary .title { font-weight: 600; }
.mark {
  display: inline-block; margin-left: 3px; padding: 0 7px;
  border: 1px solid var(--line); border-radius: 9px; font-size: 11.5px; font-weight: 500;
  line-height: 17px; vertical-align: 1px; white-space: nowrap;
}
.mark.warn { border-color: var(--warn-fill); }
.figures {
  display: grid; grid-template-columns: 130px minmax(84px, auto) 60px 148px; color: var(--quiet);
  font-size: 13px; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap;
}
.tools { padding-left: 12px; overflow: hidden; text-overflow: ellipsis; }
.lines { padding-left: 12px; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap; }

.details { padding: 2px var(--pad) 24px 194px; font-size: 14px; }
.details > * + * { margin-top: 12px; }
.details > h3 { margin-top: 20px; font-size: 13px; }
.details > .rows { margin-top: 6px; }
.caution { display: flex; align-items: start; gap: 10px; }
.caution .badge { height: 21px; }
.facts { display: flex; flex-wrap: wrap; gap: 8px 28px; font-size: 13px; }
.facts dt { color: var(--quiet); font-size: 12px; }

.evidence { border: 1px solid var(--line); border-radius: 10px; overflow: clip; }
.evidence dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); margin: -1px 0 0 -1px; }
.evidence dl > div { padding: 10px 14px 7px; border: solid var(--line); border-width: 1px 0 0 1px; }
.evidence dt { margin-bottom: 2px; color: var(--quiet); font-size: 12px; }
.evidence p { padding: 8px 14px; border-top: 1px solid var(--line); background: var(--inset); font-size: 13px; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, max(340px, 40%)), 1fr)); gap: 16px 20px; margin-top: 14px; }
.sides figcaption { margin-bottom: 6px; color: var(--quiet); font-size: 12.5px; font-weight: 550; }
.sides figure .output { margin: 0; border: 1px solid var(--line); border-radius: 9px; }
.sides figure .prose { padding-left: 12px; border-left: 2px solid var(--edge); }
.sides .diff { --number: 30px; }

.rows { border: 1px solid var(--line); border-radius: 9px; overflow: clip; font-size: 13.5px; }
.rows > * + *, .rows summary + * { border-top: 1px solid var(--line); }
.row { --middle: 17px; display: flex; align-items: start; gap: 2px 14px; padding: 7px 12px 7px 32px; line-height: 20px; }
.row .badge { height: 20px; }
.grow { flex: 1; min-width: 0; }
.reason { margin-left: 6px; color: var(--quiet); }
.reason .icon { margin-right: 3px; vertical-align: -3px; }
.price { min-width: 108px; color: var(--quiet); font-size: 13px; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
.cut { padding: 9px 14px; background: var(--inset); color: var(--quiet); font-size: 13px; }
.diff + .cut { border-top: 1px dashed var(--edge); }
.cut code { color: var(--ink); }

summary:has(+ .diff) { position: sticky; top: 52px; z-index: 1; background: var(--panel); box-shadow: 0 1px var(--line); }
.diff { --number: 46px; }
.diff > * {
  position: relative; display: block; padding: 0 10px 0 calc(2 * var(--number) + 12px + 1ch);
  font-style: normal; text-decoration: none; text-indent: -1ch; white-space: pre-wrap;
}
.diff > ::before, .diff > ::after {
  position: absolute; top: 0; width: var(--number); color: var(--quiet); text-align: right; white-space: nowrap;
}
.diff > ::before { content: attr(data-a); left: 0; }
.diff > ::after { content: attr(data-b); left: var(--number); }
.diff > ins { background: var(--added); box-shadow: inset 2px 0 var(--good-fill); }
.diff > del { background: var(--removed); box-shadow: inset 2px 0 var(--bad-fill); }
.diff > i { padding-block: 2px; overflow: hidden; background: var(--inset); color: var(--quiet); text-overflow: ellipsis; white-space: pre; }
`;

/** Tablets, and then phones. */
const NARROW = `
@media (max-width: 920px) {
  .task > summary { grid-template-columns: 160px minmax(0, 1fr); }
  .figures { grid-column: 2; display: flex; flex-wrap: wrap; gap: 0 12px; text-align: left; }
  .figures > :empty { display: none; }
  .figures .lines, .tools { padding: 0; }
  .details { padding-left: 34px; }
  thead { display: none; }
  tbody tr { display: grid; grid-template-columns: repeat(3, 1fr); gap: 8px 12px; padding: 14px var(--pad); }
  tbody tr:first-child { border: 0; }
  tbody tr > :is(th, td):nth-child(n) { padding: 0; text-align: left; white-space: normal; }
  tbody th, tbody td:not(.numeric) { grid-column: 1 / -1; }
  tbody td:not(.numeric) { order: 1; }
  td::before { content: attr(data-title); display: block; color: var(--quiet); font-size: 12px; }
}
@media (max-width: 600px) {
  :root { --gutter: 14px; --pad: 14px; }
  .brand, #status:empty, .chart .wide, .price:empty { display: none; }
  header { gap: 12px; font-size: 13px; overflow-x: auto; }
  nav { flex: 1; justify-content: space-between; gap: 10px; }
  section { margin-top: 30px; }
  .change { grid-template-columns: minmax(0, 1fr); }
  h1 span { display: inline; }
  .need, .task > summary { grid-template-columns: minmax(0, 1fr); gap: 2px; }
  .figures { grid-column: 1; }
  .details { padding-left: var(--pad); }
  .caution { flex-direction: column; gap: 0; }
  .row:has(.price) { flex-wrap: wrap; }
  .row:has(.price) .grow { flex-basis: 100%; }
  .reason { display: block; margin: 0; }
  .price { min-width: 0; }
  .diff { --number: 30px; font-size: 11px; }
}
`;

/** Colours, type, and the parts of a task, for another page that shows one. */
export const BASE_STYLES = BASE + TASKS;

export const STYLES = [BASE, LAYOUT, CHART, TASKS, NARROW].join('');
