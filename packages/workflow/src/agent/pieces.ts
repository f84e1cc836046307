// A secret that an agent streams a few letters at a time is whole in no line, so no search finds it.
import type { Redactor } from '@cli-router/engine/internal';
import { Json, type Pieces } from '@cli-router/providers/internal';
import type { ByteFilter } from '@cli-router/store/internal';

/** A longer line is no piece, and is not held in memory. */
const LONGEST_LINE = 1024 * 1024;
const NEWLINE = 0x0a;
const NOTHING = Buffer.alloc(0);

/** One event that holds a part of a text. */
interface Piece {
  readonly event: Json;
  readonly kind: string | undefined;
  readonly path: string;
  readonly text: string;
}

/** Lines that are held back, because their text may end in the start of a secret. */
interface Held {
  readonly lines: Buffer[];
  readonly filter: ByteFilter;
  last: Piece;
  said: string;
  redacted: string;
}

/** Joins the events that spell a secret into one, which has it redacted. Every other byte passes unchanged. */
export class PieceFilter implements ByteFilter {
  #unfinishedLine: Buffer = NOTHING;
  #held: Held | undefined;

  constructor(
    private readonly pieces: Pieces,
    private readonly redactor: Redactor,
  ) {}

  push(chunk: Buffer): Buffer {
    const bytes = Buffer.concat([this.#unfinishedLine, chunk]);
    const lastBreak = bytes.lastIndexOf(NEWLINE) + 1;
    const end = bytes.length - lastBreak > LONGEST_LINE ? bytes.length : lastBreak;
    this.#unfinishedLine = bytes.subarray(end);
    if (!this.#held && !bytes.includes(this.pieces.marker)) return bytes.subarray(0, end);
    const passed: Buffer[][] = [];
    for (let start = 0; start < end;) {
      const line = bytes.subarray(start, bytes.indexOf(NEWLINE, start) + 1 || end);
      passed.push(this.#take(line));
      start += line.length;
    }
    return Buffer.concat(passed.flat());
  }

  end(): Buffer {
    return Buffer.concat([...this.#take(this.#unfinishedLine), ...this.#release()]);
  }

  #take(line: Buffer): Buffer[] {
    const piece = this.#pieceIn(line);
    if (!piece) return [...this.#release(), line];
    const earlier = this.#held?.last.kind === piece.kind ? [] : this.#release();
    const held = (this.#held ??= {
      lines: [],
      filter: this.redactor.stream(),
      last: piece,
      said: '',
      redacted: '',
    });
    held.lines.push(line);
    held.last = piece;
    // As Latin-1, a character that is cut in two stays as it is.
    const bytes = Buffer.from(piece.text);
    held.said += bytes.toString('latin1');
    held.redacted += held.filter.push(bytes).toString('latin1');
    return held.redacted === held.said ? [...earlier, ...this.#release()] : earlier;
  }

  #release(): Buffer[] {
    if (!this.#held) return [];
    const { lines, filter, last, said, redacted } = this.#held;
    this.#held = undefined;
    const whole = redacted + filter.end().toString('latin1');
    if (whole === said) return lines;
    // The last event is the one to keep, as pi repeats in each one all that has come so far.
    const field = last.path.split('.').at(-1);
    const joined = JSON.stringify(last.event.value, (key, value: unknown) =>
      key === field && value === last.text ? Buffer.from(whole, 'latin1').toString() : value,
    );
    return [Buffer.from(`${joined}\n`)];
  }

  #pieceIn(line: Buffer): Piece | undefined {
    const { marker, kind, texts } = this.pieces;
    if (!line.includes(marker)) return undefined;
    const event = Json.parse(line.toString());
    for (const path of texts) {
      const text = event.text(path);
      if (text !== undefined) return { event, kind: event.text(kind), path, text };
    }
    return undefined;
  }
}
