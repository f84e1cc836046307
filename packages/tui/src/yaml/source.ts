import { isMap, isPair, isScalar, isSeq, parseDocument, visit } from 'yaml';
import type { Document, Pair, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import type { Path } from './change.js';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
export type Entry = ParsedNode | Pair<ParsedNode, ParsedNode | null>;

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A YAML text, and where each of its parts is written. */
export class Source {
  readonly text: string;
  readonly document: Document.Parsed;

  constructor(text: string) {
    this.text = text;
    this.document = parseDocument(text, { merge: true, keepSourceTokens: true, schema: 'core' });
    // `model: 4.10` must not become 4.1 when it is copied.
    visit(this.document, {
      Scalar(_, scalar) {
        if (typeof scalar.value === 'number' && String(scalar.value) !== scalar.source) {
          scalar.value = scalar.source;
        }
      },
    });
  }

  /** The plain data. It needs no limit on aliases: core has already held the file to its own. */
  get data(): unknown {
    return (this.document.toJS({ maxAliasCount: -1 }) as unknown) ?? {};
  }

  /** The collections that are written out along a path; aliases and merges end the trail. */
  trail(path: Path): Collection[] {
    const trail: Collection[] = [];
    let node: ParsedNode | null | undefined = this.document.contents;
    for (const key of path) {
      if (!isMap(node) && !isSeq(node)) break;
      const collection: Collection = node;
      trail.push(collection);
      node = valueOf(collection.items[indexIn(collection, key)]);
    }
    return trail;
  }

  /** From an entry's dash or key to the end of its last value. */
  span(collection: Collection, index: number): Span {
    const entry = collection.items[index];
    const item = collection.srcToken?.items[index];
    const lead = item?.start.find(({ type }) => ['seq-item-ind', 'anchor', 'tag'].includes(type));
    const start = lead?.offset ?? (isPair(entry) ? entry.key : entry)?.range[0] ?? 0;
    return { start, end: Math.max(this.#endOf(entry), start + 1) };
  }

  lineStart(offset: number): number {
    return this.text.slice(0, offset).lastIndexOf('\n') + 1;
  }

  lineEnd(offset: number): number {
    return `${this.text}\n`.indexOf('\n', offset);
  }

  replace({ start, end }: Span, text: string): string {
    return this.text.slice(0, start) + text + this.text.slice(end);
  }

  // The range of a block runs on over the comments and blank lines that follow it.
  #endOf(entry: Entry | undefined): number {
    if (isPair(entry)) return this.#endOf(entry.value ?? entry.key);
    if ((isMap(entry) || isSeq(entry)) && !entry.flow) return this.#endOf(entry.items.at(-1));
    return this.text.slice(0, entry?.range[1]).trimEnd().length;
  }
}

/** The position of a key or index among a collection's own entries; -1 if it has none such. */
export function indexIn(collection: Collection, key: Path[number] | undefined): number {
  if (isSeq(collection)) return Number(key) < collection.items.length ? Number(key) : -1;
  return collection.items.findIndex((pair) => isScalar(pair.key) && String(pair.key.value) === key);
}

export function valueOf(entry: Entry | undefined): ParsedNode | undefined {
  return isPair(entry) ? (entry.value ?? undefined) : entry;
}
