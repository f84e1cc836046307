import { plainText } from '@cli-router/core/internal';
import { shellWord, type Command } from '@cli-router/workflow/internal';
import widthOf from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';

const COLUMNS = 80;
const CONTINUED = ' \\';

/** Lines that fit. The first starts with `prefix`, and the others with `indent`. */
export function wrap(text: string, prefix = '', indent = ' '.repeat(prefix.length)): string[] {
  return plainText(text)
    .replaceAll('\t', '    ')
    .split('\n')
    .flatMap((line) => wrapLine(line, COLUMNS - prefix.length))
    .map((line, index) => ((index === 0 ? prefix : indent) + line).trimEnd());
}

function wrapLine(line: string, width: number): string[] {
  if (widthOf(line) <= width) return [line];
  const margin = ' '.repeat(Math.min(line.length - line.trimStart().length, width / 4));
  return wrapAnsi(line, width - margin.length, { hard: true })
    .split('\n')
    .map((part) => margin + part);
}

/** A command is broken only where a shell joins it up again, so that it can be pasted whole. */
export function wrapCommand(command: Command, indent: string): string[] {
  const lines: string[] = [];
  let line = indent.slice(1);
  const fits = (text: string): boolean => widthOf(text + CONTINUED) <= COLUMNS;
  for (const word of command) {
    const [first = '', ...rest] = quotedPieces(word, (piece) => fits(`${indent}  ${piece}`));
    if (!fits(`${line} ${first}`)) {
      lines.push(line + CONTINUED);
      line = `${indent} `;
    }
    line += ` ${first}`;
    for (const piece of rest) {
      lines.push(`${line}\\`);
      line = piece;
    }
  }
  return [...lines, line];
}

/** A word that is too long for any line, in pieces that are each quoted by themselves. */
function quotedPieces(word: string, fits: (piece: string) => boolean): string[] {
  const pieces: string[] = [];
  let piece = '';
  for (const character of word) {
    if (!fits(shellWord(piece + character))) {
      pieces.push(piece);
      piece = '';
    }
    piece += character;
  }
  return [...pieces, piece].map(shellWord);
}
