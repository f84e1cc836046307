export const THINKING = 'thinking…';

const THINKING_START = /^\s*<think(?:ing)?>/i;
const THINKING_END = /<\/think(?:ing)?>\s*(.*)/is;
const DIFF_START = /^(?:diff --git |--- (?:a\/|\/dev\/null)|@@ -\d)/;
const HUNK_START = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const HUNK_LINE = /^(?:[ +\\-]|$)/;
/** Models miscount, so a changed line may follow a full hunk; a Markdown bullet there is prose. */
const DIFF_LINE =
  /^(?![-+] \S)(?:[ +\\@-]|diff |index |(?:new|deleted|old) (?:file )?mode |similarity |rename |Binary )/;

/** Collapses each thinking block and each unified diff in plain output to one line. */
export class Condenser {
  #inside: 'thinking' | 'diff' | 'fenced diff' | undefined;
  /** The lines that the hunk's header has promised, a context line counting for both sides. */
  #owed = 0;

  /** What to show for a line: nothing, if it belongs to a block that has had its line. */
  take(line: string): string[] {
    if (this.#inside === 'thinking') return this.#afterThinking(line);
    if (this.#inside === 'fenced diff') {
      if (line.startsWith('```')) this.#inside = undefined;
      return [];
    }
    if (this.#inside === 'diff' && this.#continuesDiff(line)) return [];
    this.#inside = undefined;
    return this.#open(line);
  }

  #open(line: string): string[] {
    if (THINKING_START.test(line)) {
      this.#inside = 'thinking';
      return [THINKING, ...this.#afterThinking(line)];
    }
    if (/^```(?:diff|patch)\b/.test(line)) this.#inside = 'fenced diff';
    else if (DIFF_START.test(line) && this.#continuesDiff(line)) this.#inside = 'diff';
    else return [line];
    const [, file] = /^(?:diff --git|---) a\/(\S+)/.exec(line) ?? [];
    return [file === undefined ? 'diff…' : `diff of ${file}…`];
  }

  #afterThinking(line: string): string[] {
    const [closed, rest] = THINKING_END.exec(line) ?? [];
    if (closed) this.#inside = undefined;
    return rest ? [rest] : [];
  }

  #continuesDiff(line: string): boolean {
    if (this.#owed > 0 && HUNK_LINE.test(line)) {
      if (!line.startsWith('\\')) this.#owed -= /^[-+]/.test(line) ? 1 : 2;
      return true;
    }
    const [header, before = '1', after = '1'] = HUNK_START.exec(line) ?? [];
    this.#owed = header ? Number(before) + Number(after) : 0;
    return DIFF_LINE.test(line);
  }
}

export function condense(text: string): string {
  const condenser = new Condenser();
  return text
    .split('\n')
    .flatMap((line) => condenser.take(line))
    .join('\n');
}
