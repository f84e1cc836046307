/** The frame of the page, the overview, the needs and the providers. */
export const LAYOUT = `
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
.strip { display: block; width: 100%; margin-top: 22px; shape-rendering: crispEdges; }
.strip .good { fill: var(--good-fill); } .strip .ask { fill: var(--ask-fill); }
.strip .bad { fill: var(--bad-fill); } .strip .warn { fill: var(--warn-fill); }
.strip .busy { fill: var(--work); } .strip .quiet { fill: var(--edge); }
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
