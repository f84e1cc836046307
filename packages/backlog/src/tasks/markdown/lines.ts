import type { Span } from './outline.js';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*$/;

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
    this.#lines.fill('', 0, this.#frontMatterEnd());
  }

  get length(): number {
    return this.#lines.length;
  }

  at(line: number): string {
    return this.#lines[line] ?? '';
  }

  offsetOf(line: number): number {
    return this.#offsets[line] ?? 0;
  }

  forParser(): string {
    return this.#lines.join('\n');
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

  /** Two rules with tasks between them are not front matter, which starts with a key. */
  #frontMatterEnd(): number {
    const fence = FRONT_MATTER.exec(this.at(0))?.[1];
    const first = this.#lines.find((line, at) => at > 0 && /^[^#\s]/.test(line));
    if (
      fence === undefined ||
      !/^["']?[\w -]+["']?\s*[:=]/.test(first ?? '') ||
      first?.startsWith('-')
    )
      return 0;
    return (
      this.#lines.findIndex((line, at) => at > 0 && [fence, '...'].includes(line.trimEnd())) + 1
    );
  }
}
