import { STATE_LABELS } from '../../words/labels.js';

const FILTERED_OUT = Object.keys(STATE_LABELS).map(
  (state) => `#tasks:has(#show-${state}:checked) .task:not([data-state=${state}])`,
);

/** The list of tasks, its filter, and what unfolds from it. */
export const TASKS = `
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
  --middle: 22px; display: grid; grid-template-columns: 150px minmax(0, 1fr) auto; align-items: start;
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
  display: grid; grid-template-columns: 130px minmax(96px, auto) 70px 72px; color: var(--quiet);
  font-size: 13px; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap;
}
.tools { padding-left: 12px; overflow: hidden; text-overflow: ellipsis; }
.lines { padding-left: 12px; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap; }

.details { padding: 2px var(--pad) 24px 184px; font-size: 14px; }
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
.diff > i { padding-block: 2px; background: var(--inset); color: var(--quiet); }
`;
