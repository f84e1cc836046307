/** Lines, counted from 0, less the last. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A text's lines, whatever ends them, and where each starts. */
export class Lines {
  readonly #lines: string[];
  readonly #offsets: number[];

  constructor(text: string) {
    const skipped = text.startsWith('\ufeff') ? 1 : 0;
    // A no-break space, as from a word processor, would keep a line from being an item.
    this.#lines = text
      .slice(skipped)
      .replaceAll('\u00a0', ' ')
      .split(/\r\n?|\n/);
    this.#offsets = [skipped];
    for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g))
      this.#offsets.push(index + ending.length);
  }

  get length(): number {
    return this.#lines.length;
  }

  get all(): readonly string[] {
    return this.#lines;
  }

  at(line: number): string {
    return this.#lines[line] ?? '';
  }

  offsetOf(line: number): number {
    return this.#offsets[line] ?? 0;
  }

  /** Empties the lines above `end`. The others keep their numbers and offsets. */
  blankUpTo(end: number): void {
    this.#lines.fill('', 0, end);
  }

  /** Without their shared indent, and without runs of blank lines. */
  textOf(spans: readonly Span[]): string {
    const lines = spans
      .flatMap(({ start, end }) => this.#lines.slice(start, end))
      .map((line) => line.trimEnd());
    const indent = lines.reduce(
      (least, line) => (line ? Math.min(least, line.search(/\S/)) : least),
      Infinity,
    );
    const text = lines.map((line) => line.slice(indent)).join('\n');
    return text
      .replace(/\n{3,}/g, '\n\n')
      .replace(/^\n+/, '')
      .trimEnd();
  }
}
