/** The frame of the review page. Colours, type, rows and diffs are the report's. */
export const STYLES = `
[hidden] { display: none !important; }
html, body { height: 100%; }
body { font-size: 14px; }
#app { display: grid; grid-template: auto auto minmax(0, 1fr) / clamp(300px, 28vw, 400px) minmax(0, 1fr); height: 100dvh; }
#top, #connection { grid-column: 1 / -1; }
kbd {
  display: inline-block; min-width: 18px; padding: 0 4px; border-radius: 4px; font: 500 11px/17px var(--mono);
  background: color-mix(in srgb, currentColor 11%, transparent); text-align: center;
}
button, .button {
  display: inline-flex; align-items: center; gap: 8px; height: 32px; padding: 0 12px; border: 1px solid var(--edge);
  border-radius: 8px; background: var(--panel); color: var(--ink); font: 550 13px/1 var(--sans); text-decoration: none;
}
button:has(kbd) { padding-right: 7px; }
button.primary { border-color: var(--ink); background: var(--ink); color: var(--page); }
button.danger { color: var(--bad); }
button.plain, .button.plain { border-color: transparent; background: none; color: var(--quiet); }
button.plain:hover, .button.plain:hover { background: var(--line); color: var(--ink); }
textarea, input {
  display: block; width: 100%; padding: 8px 12px; border: 1px solid var(--edge); border-radius: 8px;
  background: var(--panel); color: var(--ink); font: 14px/1.5 var(--sans);
}
textarea { field-sizing: content; max-height: 30vh; resize: none; }
:is(textarea, input):focus-visible { border-color: var(--busy); outline-width: 1px; outline-offset: 0; border-radius: 8px; }
::placeholder { color: var(--quiet); }

#top { padding: 14px 20px 16px; border-bottom: 1px solid var(--line); }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: 10px 24px; }
.bar > div:first-child { flex: 1 1 360px; }
.where { display: flex; flex-wrap: wrap; align-items: center; gap: 0 14px; color: var(--quiet); font-size: 12.5px; }
.where b { color: var(--ink); }
.where > span:has(.badge) { display: flex; }
.where .badge { font-size: 12.5px; }
h1 { margin-top: 2px; font-size: 20px; font-weight: 620; line-height: 1.3; letter-spacing: -0.02em; }
h1 span { display: inline-block; color: var(--quiet); font-weight: 420; }
.buttons { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
.banner { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; margin-top: 12px; }
.banner .output { flex-basis: 100%; max-height: 20vh; overflow: auto; border-radius: 8px; }
#connection p { padding: 10px 20px; background: var(--ink); color: var(--page); }
#connection code { font-weight: 600; }
body:not([data-connection=open]) :is(.live, .now) { display: none; }
body:not([data-connection=open]) .spin .icon { animation: none; }

#side { display: flex; flex-direction: column; min-height: 0; border-right: 1px solid var(--line); }
#find { margin: 12px 12px 4px; width: auto; padding-block: 5px; border-color: var(--line); font-size: 13px; }
#queue { flex: 1; padding: 0 8px 16px; overflow-y: auto; scroll-padding-top: 40px; }
#queue h2 {
  position: sticky; top: 0; z-index: 1; display: flex; gap: 8px; padding: 14px 12px 6px; background: var(--page);
  font-size: 12px; letter-spacing: 0.01em;
}
#queue h2 small { margin-left: auto; color: var(--quiet); font-size: inherit; font-weight: 400; }
#queue ul { padding: 0; list-style: none; }
#queue > div:not(:has(li:not([hidden]))) { display: none; }
#queue a {
  display: grid; grid-template-columns: 16px minmax(0, 1fr) auto; gap: 0 10px; padding: 8px 12px;
  border-radius: 9px; text-decoration: none; outline-offset: -2px;
}
#queue a:hover { background: color-mix(in srgb, var(--line) 55%, transparent); }
#queue a[aria-current] { background: var(--panel); box-shadow: inset 0 0 0 1px var(--edge); outline: 0; }
#queue a[aria-current]:focus-visible { box-shadow: inset 0 0 0 1.5px var(--busy); }
#queue .icon { margin-top: 2.5px; }
#queue :is(.name, .gist) { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
#queue .name { font-weight: 520; }
#queue .gist { grid-column: 2 / -1; font-size: 12.5px; }
#queue .lines { padding: 0; font-size: 12px; line-height: 21px; }
#queue .drafted .gist::before { content: 'Unsent comments · '; color: var(--ask); font-weight: 550; }

main { display: flex; flex-direction: column; min-height: 0; background: var(--panel); }
#task { flex: 1; padding: 0 max(28px, 50% - 540px) 40px; overflow-y: auto; outline-offset: -2px; }
#task > * + * { margin-top: 22px; }
#task h2 { margin: 6px 0 4px; font-size: 24px; font-weight: 620; line-height: 1.25; letter-spacing: -0.022em; }
#task h3 { margin-bottom: 8px; font-size: 13px; }
#task h3 .quiet { margin-left: 6px; font-weight: 400; }
#heading { padding-top: 24px; }
#back { display: none; }
#remarks .prose { margin-top: 6px; padding-left: 12px; border-left: 2px solid var(--ask-fill); }
.prose + .rows { margin-top: 10px; }
.empty { padding-top: 18vh; color: var(--quiet); text-align: center; }
.call { padding: 14px 16px; border-radius: 10px; background: color-mix(in srgb, currentColor 8%, var(--panel)); }
#task .call h3 { margin-bottom: 4px; }
.call :is(p, pre) { color: var(--ink); }
.call h3 .icon { margin-right: 6px; vertical-align: -3px; }
.call .prose { font-size: 15px; }
.call .output { margin-top: 10px; border-radius: 8px; background: var(--panel); }
.call p + p { margin-top: 4px; }
time[data-since] { font-variant-numeric: tabular-nums; }
.spin .icon { animation: pulse 1.4s ease-in-out infinite; }
@keyframes pulse { 50% { opacity: 0.35; } }
@media (prefers-reduced-motion) { .spin .icon { animation: none; } }
#task summary:has(+ .diff) { top: 0; background: var(--inset); }
main:has(#composer:not([hidden])) #files .diff > :is(ins, del, span) { cursor: cell; }
#files .diff > :is(ins, del, span):hover, #files .diff > .cursor { box-shadow: inset 3px 0 var(--ask-fill), inset 0 0 0 99px #6d5ee81a; }
.diff > .comment, .comment {
  padding: 8px 12px 12px; border-block: 1px solid var(--line); background: var(--inset);
  font: 12.5px/1.5 var(--sans); text-indent: 0; white-space: normal;
}
.comment { position: relative; }
.comment label > span { display: block; margin-bottom: 6px; padding-right: 70px; color: var(--ask); font-weight: 550; }
.comment button { position: absolute; top: 4px; right: 10px; height: 26px; padding: 0 8px; font-size: 12px; }

#composer { padding: 12px max(28px, 50% - 540px) 14px; border-top: 1px solid var(--line); background: var(--page); }
#composer > div { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 14px; margin-top: 10px; }
#actions { flex: 1 1 auto; }
#tally { color: var(--ask); font-size: 13px; font-weight: 550; }
#actions .busy { line-height: 32px; }

#toast {
  position: fixed; top: 16px; left: 50%; z-index: 5; display: flex; align-items: start; gap: 12px; translate: -50%;
  width: max-content; max-width: min(680px, 100vw - 24px); padding: 8px 8px 8px 16px; border-radius: 12px;
  background: var(--panel); box-shadow: inset 4px 0 currentColor, 0 0 0 1px var(--edge), 0 10px 30px #0003;
}
#toast p { max-height: 50vh; padding-block: 5px; overflow: auto; color: var(--ink); white-space: pre-wrap; }
#toast:has(p:empty) { visibility: hidden; }
dialog {
  width: min(480px, 100vw - 24px); margin: 18vh auto auto; padding: 22px; border: 1px solid var(--edge);
  border-radius: 14px; background: var(--panel); color: var(--ink); box-shadow: 0 20px 60px #0004;
}
dialog::backdrop { background: #0006; }
dialog h2 { margin-bottom: 8px; font-size: 17px; line-height: 1.35; }
dialog label { display: block; margin-top: 12px; font-size: 13px; font-weight: 550; }
dialog label > * { margin-top: 4px; }
dialog textarea { min-height: 84px; }
dialog .buttons { justify-content: end; margin-top: 20px; }
dialog dl { display: grid; grid-template-columns: auto 1fr; gap: 6px 16px; margin-top: 12px; }
dialog dd { margin: 0; }
.alone { max-width: 560px; margin: 20vh auto 0; padding: 20px; background: none; gap: 10px; }

@media (max-width: 760px) {
  #app { grid-template-columns: minmax(0, 1fr); }
  body:not(.reading) #app main, .reading :is(#side, #top .buttons), kbd, #show-keys { display: none; }
  .reading #top { position: absolute; width: 1px; height: 1px; padding: 0; overflow: hidden; clip-path: inset(50%); }
  main, #side { grid-row: 3; border: 0; }
  #top { padding: 12px 16px; }
  h1 { font-size: 16px; }
  #top .button { order: 1; }
  #queue a[aria-current] { background: none; box-shadow: none; }
  button, button:has(kbd), .button { height: 40px; padding: 0 13px; }
  textarea, input, #find { font-size: 16px; }
  #task, #composer { padding-inline: 14px; }
  #task h2 { font-size: 20px; }
  #heading { padding-top: 6px; }
  #back { display: flex; width: fit-content; margin-left: -12px; }
  .diff { --number: 28px; font-size: 11px; }
  .row:has(.price) { flex-wrap: wrap; }
  .row:has(.price) .grow { flex-basis: 100%; }
  .price { min-width: 0; }
}
`;
