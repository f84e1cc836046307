import { counted } from '@cli-router/core/internal';
import type { ChangedFile } from '../summary/model.js';
import { html, type Content, type Markup } from './markup.js';
import { changedLines } from './parts.js';

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

export function fileDiff(file: ChangedFile, open: boolean, whole: Content): Markup {
  const { path, change, renamed_from, diff = [], diff_lines_cut: cut = 0 } = file;
  const how = renamed_from === null ? change !== 'edited' && change : `was ${renamed_from}`;
  const title = html`<span class="grow"><code>${path}</code> <span class="quiet">${how}</span></span
    >${changedLines([file])}`;
  if (diff.length === 0 && cut === 0) return html`<div class="row">${title}</div>`;
  return html`<details data-path="${path}" ${open && 'open'}>
    <summary class="row">${title}</summary>
    ${diff.length > 0 && html`<div class="diff">${numbered(diff)}</div>`}
    ${
      cut > 0 &&
      html`<p class="cut">
        Cut here: ${counted(cut, diff.length > 0 ? 'more line' : 'line')} not shown. ${whole}
      </p>`
    }
  </details>`;
}

/** The numbers are attributes, so that copied code comes without them. */
function numbered(lines: readonly string[]): Markup[] {
  let [before, after] = [0, 0];
  return lines.map((line) => {
    switch (line[0]) {
      case '+':
        return html`<ins data-b="${after++}">${line}</ins>`;
      case '-':
        return html`<del data-a="${before++}">${line}</del>`;
      case ' ':
        return html`<span data-a="${before++}" data-b="${after++}">${line}</span>`;
      default: {
        const hunk = HUNK.exec(line);
        if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
        return html`<i>${line}</i>`;
      }
    }
  });
}
