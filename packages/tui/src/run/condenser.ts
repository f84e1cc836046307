export const THINKING = 'thinking…';

const THINKING_START = /^\s*<think(?:ing)?>/i;
const THINKING_END = /<\/think(?:ing)?>/i;
const DIFF_START = /^(?:diff --git |--- (?:a\/|\/dev\/null)|@@ -\d)/;
const DIFF_LINE =
  /^(?:[ +\\@-]|diff |index |(?:new|deleted|old) (?:file )?mode |similarity |rename |Binary )/;

/** Collapses each thinking block and each unified diff in plain output to one line. */
export class Condenser {
  #inside: 'thinking' | 'diff' | 'fenced diff' | undefined;

  /** What to show for a line; `undefined` if it belongs to a block that has had its line. */
  take(line: string): string | undefined {
    if (this.#inside === 'diff' && !DIFF_LINE.test(line)) this.#inside = undefined;
    if (this.#inside === undefined) return this.#open(line);
    const ends = this.#inside === 'thinking' ? THINKING_END.test(line) : line.startsWith('```');
    if (ends) this.#inside = undefined;
    return undefined;
  }

  #open(line: string): string {
    if (THINKING_START.test(line)) {
      if (!THINKING_END.test(line)) this.#inside = 'thinking';
      return THINKING;
    }
    if (/^```(?:diff|patch)\b/.test(line)) this.#inside = 'fenced diff';
    else if (DIFF_START.test(line)) this.#inside = 'diff';
    else return line;
    const [, file] = /^(?:diff --git|---) a\/(\S+)/.exec(line) ?? [];
    return file === undefined ? 'diff…' : `diff of ${file}…`;
  }
}

export function condense(text: string): string {
  const condenser = new Condenser();
  return text
    .split('\n')
    .flatMap((line) => condenser.take(line) ?? [])
    .join('\n');
}
