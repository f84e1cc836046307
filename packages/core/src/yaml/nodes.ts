import {
  CHOMPING_MODE,
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  SCALAR_STYLE,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A value as it is written. Its span starts at its anchor or tag, and is empty if it is left out. */
interface Written extends Span {
  readonly events: readonly Event[];
}

export interface Scalar extends Written {
  readonly kind: 'scalar';
  /** The comment beside the `|` or `>` of a block of text, with the spaces before it. */
  readonly comment?: string | undefined;
}

export interface Alias extends Written {
  readonly kind: 'alias';
  readonly target: Node | undefined;
}

export interface Collection extends Written {
  readonly kind: 'map' | 'list';
  readonly isFlow: boolean;
  readonly entries: readonly Entry[];
}

/** From a dash or a key to the end of its value. */
export interface Entry extends Span {
  readonly key: string;
  readonly value: Node;
}

export type Node = Scalar | Alias | Collection;

const SPACE_AND_COMMENTS = /(?:[ \t\r\n]+|#[^\r\n]*)*/y;
const BLOCK_HEADER = /[|>][-+\d]*([ \t]+#[^\r\n]*)?/y;

/**
 * Arranges the parser's events as a tree. They say where values are but not where the dashes,
 * colons and closing brackets are, so it steps over those in the text as it goes.
 */
export class NodeReader {
  readonly aliases: Alias[] = [];
  readonly #anchors = new Map<string, Node>();
  #index = 0;
  #position = 0;

  constructor(
    private readonly text: string,
    private readonly events: readonly Event[],
  ) {}

  /** The top of the first document that is not empty. */
  root(): Node | undefined {
    while (this.events[this.#index++]) {
      const node = this.#node();
      if (node.end > node.start) return node;
      this.#index++;
    }
    return undefined;
  }

  #node(): Node {
    const first = this.#index++;
    const event = this.events[first];
    if (!event || !('anchorStart' in event)) throw new Error('A YAML value was expected.');
    const anchor = this.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const span = { start: event.anchorStart - 1, end: (this.#position = event.anchorEnd) };
      const target = this.#anchors.get(anchor);
      const alias: Alias = { kind: 'alias', ...span, events: [event], target };
      this.aliases.push(alias);
      return alias;
    }
    const before = this.#position;
    const marks = [event.anchorStart - 1, event.tagStart].filter((offset) => offset >= 0);
    this.#position = Math.max(before, event.anchorEnd, event.tagEnd);
    const content = event.type === EVENT_ID.SCALAR ? this.#scalar(event) : this.#collection(event);
    const node = {
      ...content,
      start: Math.min(content.start, ...marks),
      end: this.#position,
      events: this.events.slice(first, this.#index),
    };
    if (anchor) this.#anchors.set(anchor, node);
    return node;
  }

  #scalar(event: ScalarEvent): Omit<Scalar, 'end' | 'events'> {
    const { valueStart, valueEnd, style } = event;
    if (valueStart < 0) return { kind: 'scalar', start: this.#position };
    if (style !== SCALAR_STYLE.LITERAL_BLOCK && style !== SCALAR_STYLE.FOLDED_BLOCK) {
      const quote = style === SCALAR_STYLE.PLAIN ? 0 : 1;
      this.#position = valueEnd + quote;
      return { kind: 'scalar', start: valueStart - quote };
    }
    const start = this.#nextToken();
    const [header = '', comment] = this.#match(BLOCK_HEADER, start) ?? [];
    const own = linesOf(this.text.slice(valueStart, valueEnd), event);
    this.#position = own ? valueStart + own.length : start + header.length;
    return { kind: 'scalar', start, comment };
  }

  #collection(event: MappingEvent | SequenceEvent): Omit<Collection, 'end' | 'events'> {
    const kind = event.type === EVENT_ID.MAPPING ? 'map' : 'list';
    const isFlow = event.style === COLLECTION_STYLE.FLOW;
    const [opening, closing] = kind === 'map' ? (['{', '}'] as const) : (['[', ']'] as const);
    this.#position = event.start;
    // The map in `[a: 1]` has no brackets.
    const hasBrackets = isFlow && this.#take(opening);
    const entries: Entry[] = [];
    while (this.events[this.#index]?.type !== EVENT_ID.POP) {
      const start = this.#nextToken();
      if (kind === 'list' && !isFlow) this.#take('-');
      const key = kind === 'map' ? this.#key() : String(entries.length);
      entries.push({ start, key, value: this.#node(), end: this.#position });
      if (hasBrackets) this.#take(',');
    }
    this.#index++;
    if (hasBrackets) this.#take(closing);
    return { kind, start: event.start, isFlow, entries };
  }

  #key(): string {
    const [event] = this.#node().events;
    this.#take(':');
    return event?.type === EVENT_ID.SCALAR ? getScalarValue(this.text, event) : '';
  }

  #take(character: string): boolean {
    const next = this.#nextToken();
    const isThere = this.text[next] === character;
    if (isThere) this.#position = next + 1;
    return isThere;
  }

  #nextToken(): number {
    return this.#position + (this.#match(SPACE_AND_COMMENTS, this.#position)?.[0].length ?? 0);
  }

  #match(pattern: RegExp, offset: number): RegExpExecArray | null {
    pattern.lastIndex = offset;
    return pattern.exec(this.text);
  }
}

/** The lines that belong to a block of text. The blank ones after it do only if its header says so. */
function linesOf(body: string, { chomping, indent }: ScalarEvent): string {
  if (chomping === CHOMPING_MODE.KEEP) return body.replace(/\r?\n$/, '');
  const lines = body.split(/(?=\r\n)|(?<!\r)(?=\n)/);
  const last = lines.findLastIndex((line) => line.replace(/^\r?\n/, '').length > indent);
  return lines.slice(0, last + 1).join('');
}
