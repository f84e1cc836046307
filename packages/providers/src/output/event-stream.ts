import type { Fact } from './facts.js';
import { Json } from './json.js';
import { LineSplitter } from './lines.js';

/** Room for an answer of 32 MB after JSON escaping. */
const MAX_DOCUMENT_BYTES = 80 * 1024 * 1024;
/** Events start at once or after a short notice. Output with none by now is not searched further. */
const MAX_NOTICE_BYTES = 64 * 1024;

/** Finds a CLI's events on stdout: one per line, one indented document, or a list of them. */
export class EventStream {
  readonly #lines = new LineSplitter(MAX_DOCUMENT_BYTES);
  /** The lines so far of an indented document. */
  #document: string | undefined;
  #bytes = 0;
  #hasEvents = false;
  #textBefore = false;
  #textAfter = false;

  constructor(private readonly readEvent: (event: Json) => readonly Fact[]) {}

  /** Whether anything so far was an event of this CLI. */
  get hasEvents(): boolean {
    return this.#hasEvents;
  }

  /** Whether the output so far is plain text rather than events, whole or under way. */
  get isText(): boolean {
    return !this.#hasEvents && this.#document === undefined && !/[[{]/.test(this.#lines.opening);
  }

  /** Events with text on both sides are an example inside a plain answer. */
  get isQuoted(): boolean {
    return this.#textBefore && this.#textAfter;
  }

  push(chunk: Buffer): Fact[] {
    if (this.isText && this.#bytes > MAX_NOTICE_BYTES) return [];
    this.#bytes += chunk.length;
    return this.#lines.push(chunk).flatMap((line) => this.#readLine(line));
  }

  end(): readonly Fact[] {
    return this.#readLine(this.#lines.flush());
  }

  #readLine(line: string): readonly Fact[] {
    const open = this.#document;
    this.#document = undefined;
    if (open !== undefined && /^[\]}]/.test(line)) return this.#readDocument(open + line);
    if (open !== undefined && /^\s/.test(line) && open.length < MAX_DOCUMENT_BYTES) {
      this.#document = open + line;
    } else if (/^[[{]\s*$/.test(line)) {
      this.#document = line;
    } else if (/^\[?\{\s*"/.test(line)) {
      return this.#readDocument(line);
    } else if (line.trim() !== '') {
      if (this.#hasEvents) this.#textAfter = true;
      else this.#textBefore = true;
    }
    return [];
  }

  #readDocument(text: string): Fact[] {
    const { value } = Json.parse(text);
    const events: unknown[] = Array.isArray(value) ? value : [value];
    const facts = events.flatMap((event) => this.readEvent(new Json(event)));
    if (facts.length > 0) {
      this.#hasEvents = true;
      this.#textAfter = false;
    }
    return facts;
  }
}
