import { stripVTControlCharacters } from 'node:util';

const TAIL_BYTES = 64 * 1024;

/** The end of a stream. Nothing is copied or decoded until it is asked for. */
export class Tail {
  readonly #chunks: Buffer[] = [];
  #size = 0;

  push(chunk: Buffer): void {
    this.#chunks.push(chunk.subarray(-TAIL_BYTES));
    this.#size += Math.min(chunk.length, TAIL_BYTES);
    // Trimming in batches keeps a stream of tiny chunks linear.
    if (this.#size > 4 * TAIL_BYTES) this.#trim();
  }

  text(): string {
    return stripVTControlCharacters(Buffer.concat(this.#chunks).subarray(-TAIL_BYTES).toString());
  }

  #trim(): void {
    this.#size = 0;
    const first = this.#chunks.findLastIndex(({ length }) => (this.#size += length) >= TAIL_BYTES);
    this.#chunks.splice(0, first);
  }
}

/** The last line with any text in a chunk, for showing progress. */
export function lastLine(chunk: Buffer): string {
  const text = chunk.toString('utf8', Math.max(0, chunk.length - 1024)).trimEnd();
  return text.slice(text.lastIndexOf('\n') + 1);
}
