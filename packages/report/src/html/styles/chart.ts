/** The timeline, and its legend. */
export const CHART = `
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
.change a { min-height: 24px; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 16px; padding: 0; color: var(--quiet); list-style: none; }
.legend li { display: flex; align-items: center; gap: 5px; }
.legend li > svg { width: 18px; height: 16px; }
`;
