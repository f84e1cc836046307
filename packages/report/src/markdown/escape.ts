import { oneLine, plainText } from '@cli-router/core/internal';

const WORD_JOINER = '&#8288;';
const LINE_LENGTH = 300;

/** Characters that start markup anywhere, and the places where GitHub would make a link or emoji. */
const MARKUP = /[\\`*_[\]|~$#]|:(?=\/\/)|(?<=www)\./gi;
/** GitHub finds mentions, references and emoji after it has read the escapes, so these are split. */
const REFERENCE = /@|#(?=\d)|\bGH-(?=\d)|:(?=[\w+\\-]+:)/gi;
const BLOCK_START = /^(?:[-+=]|\d+[.)])/;
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Text that GitHub shows as it is, on one line. */
export function inline(text: string, length = LINE_LENGTH): string {
  return oneLine(text, length)
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? '')
    .replace(MARKUP, '\\$&')
    .replace(REFERENCE, `$&${WORD_JOINER}`)
    .replace(BLOCK_START, (start) => `${start.slice(0, -1)}\\${start.slice(-1)}`);
}

export function quote(text: string): string {
  const lines = plainText(text).split('\n');
  return lines
    .map((line) => inline(line, line.length))
    .filter(Boolean)
    .map((line) => `> ${line}`)
    .join('\\\n');
}

/** The result is not for a table, where a bar would end the cell. */
export function code(text: string): string {
  const line = oneLine(text, LINE_LENGTH);
  const ticks = fenceFor(line, 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : line && `\`${line}\``;
}

export function fenced(text: string, language: string): string {
  const body = plainText(text);
  const ticks = fenceFor(body, 3);
  return `${ticks}${language}\n${body}\n${ticks}`;
}

function fenceFor(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}
