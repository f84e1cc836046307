const PIECE = /([ \t\r\n]+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^ \t\r\n'"\\]+)/sy;

/**
 * Splits a line into words by a POSIX shell's quoting rules, and expands nothing.
 * Returns `undefined` when a quote or an escape is left open.
 */
export function splitShellWords(line: string): string[] | undefined {
  const words: string[] = [];
  let word: string | undefined;
  const piece = new RegExp(PIECE);
  while (piece.lastIndex < line.length) {
    const match = piece.exec(line);
    if (!match) return undefined;
    const [, space, single, double, escaped, bare] = match;
    if (space !== undefined) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else if (escaped !== '\n') {
      const quoted = double?.replace(/\\(?:\n|(["\\$`]))/g, '$1');
      word = (word ?? '') + (single ?? quoted ?? escaped ?? bare ?? '');
    }
  }
  return word === undefined ? words : [...words, word];
}

/** A word as a POSIX shell would have to be given it. */
export function quoteShellWord(word: string): string {
  return /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
