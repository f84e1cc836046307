/** Tablets, and then phones. */
export const NARROW = `
@media (max-width: 920px) {
  .task > summary { grid-template-columns: 150px minmax(0, 1fr); }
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
