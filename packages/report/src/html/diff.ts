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
    ${diff.length > 0 && html`<div class="diff">${numberedLines(diff).map(diffLine)}</div>`}
    ${
      cut > 0 &&
      html`<p class="cut">
        Cut here: ${counted(cut, diff.length > 0 ? 'more line' : 'line')} not shown. ${whole}
      </p>`
    }
  </details>`;
}

/** A line of a diff, with its number in the old file and in the new. A hunk's header has neither. */
interface NumberedLine {
  readonly text: string;
  readonly before?: number;
  readonly after?: number;
}

export function numberedLines(lines: readonly string[]): NumberedLine[] {
  let before = 0;
  let after = 0;
  return lines.map((text) => {
    if (text.startsWith('+')) return { text, after: after++ };
    if (text.startsWith('-')) return { text, before: before++ };
    if (text.startsWith(' ')) return { text, before: before++, after: after++ };
    const hunk = HUNK.exec(text);
    if (hunk) {
      before = Number(hunk[1]);
      after = Number(hunk[2]);
    }
    return { text };
  });
}

/** The numbers are attributes, so that copied code comes without them. */
function diffLine({ text, before, after }: NumberedLine): Markup {
  if (before === undefined)
    return after === undefined ? html`<i>${text}</i>` : html`<ins data-b="${after}">${text}</ins>`;
  if (after === undefined) return html`<del data-a="${before}">${text}</del>`;
  return html`<span data-a="${before}" data-b="${after}">${text}</span>`;
}
