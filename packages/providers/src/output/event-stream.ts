import { type Dialect, readLog } from './dialect.js';
import type { Fact } from './facts.js';
import { Json } from './json.js';
import { LineSplitter } from './lines.js';

/** Room for an answer of 32 MB after JSON escaping. */
const MAX_DOCUMENT_BYTES = 80 * 1024 * 1024;
/** Events start at once or after a short notice. Longer text is not searched any further. */
const MAX_NOTICE_BYTES = 64 * 1024;

/** Finds a CLI's events on stdout: one per line, one indented document, or a list of them. */
export class EventStream {
  readonly #lines = new LineSplitter(MAX_DOCUMENT_BYTES);
  /** The lines so far of an indented document. */
  #document: string | undefined;
  #hasEvents = false;
  #finished = false;
  #startedWithText = false;
  #lastLineIsText = false;
  #noticeBytes = 0;

  constructor(private readonly dialect: Dialect) {}

  /** Whether anything so far was an event of this CLI. */
  get hasEvents(): boolean {
    return this.#hasEvents;
  }

  /** Whether the CLI is printing plain text rather than events. */
  get isText(): boolean {
    if (this.#hasEvents) return false;
    const { opening } = this.#lines;
    const inLine = opening !== '' && this.#document === undefined;
    return inLine ? opening !== '{' && opening !== '[' : this.#lastLineIsText;
  }

  /** Events with text on both sides are an example inside a plain answer. */
  get isQuoted(): boolean {
    return this.#startedWithText && this.#lastLineIsText;
  }

  push(chunk: Buffer): Fact[] {
    if (this.#noticeBytes > MAX_NOTICE_BYTES) return [];
    const facts = this.#lines.push(chunk).flatMap((line) => this.#readLine(line));
    if (this.isText) this.#noticeBytes += chunk.length;
    return facts;
  }

  end(): readonly Fact[] {
    return this.#readLine(this.#lines.flush());
  }

  #readLine(line: string): readonly Fact[] {
    if (line.trim() === '') return [];
    const open = this.#document;
    this.#document = undefined;
    this.#lastLineIsText = false;

    if (open !== undefined && /^[\]}]/.test(line)) return this.#readDocument(open + line);
    if (/^\[?\{\s*"/.test(line)) return this.#readDocument(line);
    if (open !== undefined && /^\s/.test(line) && open.length < MAX_DOCUMENT_BYTES) {
      this.#document = open + line;
    } else if (/^[[{]\s*$/.test(line)) {
      this.#document = line;
    } else {
      return this.#readText(line);
    }
    return [];
  }

  #readText(line: string): readonly Fact[] {
    const facts = this.#hasEvents ? readLog(this.dialect.log, line) : [];
    this.#lastLineIsText = facts.length === 0;
    this.#startedWithText ||= !this.#hasEvents;
    // Requests logged after the result are housekeeping, and must not reopen it.
    return this.#finished ? [] : facts;
  }

  #readDocument(text: string): Fact[] {
    const { value } = Json.parse(text);
    const events: unknown[] = Array.isArray(value) ? value : [value];
    const facts = events.flatMap((event) => this.dialect.readEvent(new Json(event)));
    this.#hasEvents ||= facts.length > 0;
    this.#finished ||= facts.some(({ type }) => type === 'finished');
    return facts;
  }
}
