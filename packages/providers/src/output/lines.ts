const NEWLINE = 0x0a;

/** Cuts a stream into lines. One longer than the limit is dropped, so memory stays bounded. */
export class LineSplitter {
  #pending: Buffer[] = [];
  #size = 0;

  constructor(private readonly maxBytes: number) {}

  /** The first character of the line that has no newline yet. */
  get opening(): string {
    return this.#pending[0]?.toString('latin1', 0, 1) ?? '';
  }

  /** The lines that this chunk completes. Those with no `wanted` text may be left out. */
  push(chunk: Buffer, wanted: readonly string[] = ['']): string[] {
    const first = chunk.indexOf(NEWLINE);
    if (first === -1) {
      this.#hold(chunk);
      return [];
    }
    const last = chunk.lastIndexOf(NEWLINE);
    this.#hold(chunk.subarray(0, first));
    const completed = this.flush();
    this.#hold(chunk.subarray(last + 1));
    const whole = chunk.subarray(first + 1, last);
    return last > first && wanted.some((text) => whole.includes(text))
      ? [completed, ...whole.toString().split('\n')]
      : [completed];
  }

  /** The line that has no newline yet. */
  flush(): string {
    const line = Buffer.concat(this.#pending).toString();
    this.#pending = [];
    this.#size = 0;
    return line;
  }

  #hold(part: Buffer): void {
    this.#size += part.length;
    if (this.#size > this.maxBytes) this.#pending = [];
    else if (part.length > 0) this.#pending.push(part);
  }
}
