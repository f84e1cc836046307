import { activity, type ActivityKind, type Signal } from '../output/facts.js';

const MAX_ANSWER_LENGTH = 64 * 1024 * 1024;
const MAX_LINE_LENGTH = 2000;
const ERROR_LABEL = 'Error: ';

/** Joins chunks of text into messages. The answer is the last message. */
export class Messages {
  #text = '';
  /** The last chunk, or all of the last ones that report a failure. */
  #ending = '';
  #id: string | undefined;
  #isClosed = false;
  #line: { readonly kind: ActivityKind; readonly text: string } | undefined;

  constructor(private readonly failureMessage?: RegExp) {}

  get answer(): string {
    return this.#text;
  }

  get lastChunk(): string {
    return this.#ending;
  }

  /** Some agents report a failed request as the model's words, and end the turn as usual. */
  get error(): string | undefined {
    return [this.#ending, this.#text.trimStart()].find((text) => this.#isFailure(text));
  }

  add(chunk: string, id: string | undefined): void {
    if (chunk === '') return;
    if (this.#isClosed || (id !== undefined && id !== this.#id)) {
      if (chunk.trim() === '') return;
      this.discard();
    }
    this.#id = id ?? this.#id;
    const words = chunk.trimStart();
    const goesOn = [this.#ending, words].every((text) => this.failureMessage?.test(text));
    if (words !== '') this.#ending = goesOn ? this.#ending + words : words;
    if (this.#text.length < MAX_ANSWER_LENGTH) this.#text += chunk;
  }

  /** What has been said so far is not the answer. */
  discard(): void {
    this.#text = this.#ending = '';
    this.#isClosed = false;
  }

  /** What has been said so far is the answer only if nothing follows. */
  close(): void {
    this.#isClosed = true;
  }

  /** A chunk may be one syllable, so text is shown a line at a time. */
  show(kind: ActivityKind, chunk: string): Signal[] {
    const earlier = this.#line?.kind === kind ? [] : this.flush();
    const text = (this.#line?.text ?? '') + chunk;
    const end = text.length > MAX_LINE_LENGTH ? text.length : text.lastIndexOf('\n') + 1;
    this.#line = { kind, text: text.slice(end) };
    return [...earlier, activity(kind, text.slice(0, end).trim())];
  }

  /** The line that `show` is holding back. */
  flush(): Signal[] {
    const line = this.#line;
    this.#line = undefined;
    return line?.text.trim() ? [activity(line.kind, line.text.trim())] : [];
  }

  #isFailure(text: string): boolean {
    return text.startsWith(ERROR_LABEL) || Boolean(this.failureMessage?.test(text));
  }
}
