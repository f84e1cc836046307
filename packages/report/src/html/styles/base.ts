/** Colours, type, and the parts that every section uses. Text meets WCAG AA in both schemes. */
export const BASE = `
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
