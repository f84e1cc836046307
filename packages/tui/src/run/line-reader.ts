import { StringDecoder } from 'node:string_decoder';

const LONGEST_LINE = 2000;

/** Splits a stream into lines, and drops the end of any that is too long to show. */
export class LineReader {
  readonly #decoder = new StringDecoder();
  #partial = '';

  push(chunk: Buffer): string[] {
    const lines = (this.#partial + this.#decoder.write(chunk))
      .split('\n')
      .map((line) => line.slice(0, LONGEST_LINE));
    this.#partial = lines.pop() ?? '';
    return lines;
  }

  /** The last line, if it had no line break. */
  end(): string[] {
    return this.#partial === '' ? [] : [this.#partial];
  }
}
