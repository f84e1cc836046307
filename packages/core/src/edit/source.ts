import {
  boolCoreTag,
  constructFromEvents,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  floatCoreTag,
  intCoreTag,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  type Event,
  type ScalarTagDefinition,
} from 'js-yaml';
import { NodeReader, type Alias, type Collection, type Node, type Span } from '../yaml/nodes.js';
import { MAX_NODES, parseLeniently } from '../yaml/parse.js';
import type { KeyPath } from '../yaml/tree.js';

const LINE_BREAK = /\r\n?|\n/;
const DOCUMENT: Event = {
  type: EVENT_ID.DOCUMENT,
  explicitStart: false,
  explicitEnd: false,
  directives: [],
};

/** A YAML text, what it means, and where each of its parts is written. */
export class Source {
  readonly text: string;
  readonly data: unknown;
  readonly root: Node | undefined;
  readonly aliases: readonly Alias[];

  /** @throws {YAMLException} if the text is not YAML. */
  constructor(text: string) {
    const events = eventsOf(text);
    const reader = new NodeReader(text, events);
    this.text = text;
    this.data = dataOf(text, events) ?? {};
    this.root = reader.root();
    this.aliases = reader.aliases;
  }

  /** The collections that are written out along a path; aliases and merges end the trail. */
  trail(path: KeyPath): Collection[] {
    const trail: Collection[] = [];
    let node = this.root;
    for (const key of path) {
      if (!node || !('entries' in node)) break;
      trail.push(node);
      node = node.entries[indexIn(node, key)]?.value;
    }
    return trail;
  }

  valueOf(node: Node): unknown {
    return dataOf(this.text, [DOCUMENT, ...this.#withoutAliases(node), { type: EVENT_ID.POP }]);
  }

  lineStart(offset: number): number {
    const before = this.text.slice(0, offset);
    return Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
  }

  /** Where the line's text ends, before its line break. */
  lineEnd(offset: number): number {
    return offset + `${this.text.slice(offset)}\n`.search(LINE_BREAK);
  }

  nextLineStart(offset: number): number {
    return Math.min(this.lineEnd(offset) + this.#lineBreakAt(offset).length, this.text.length);
  }

  slice(start: number, end: number): string {
    return this.text.slice(start, end);
  }

  replace({ start, end }: Span, text: string): string {
    return this.text.slice(0, start) + text + this.text.slice(end);
  }

  /** Like `replace`, for new text: its lines end as the line that it goes into does. */
  write(span: Span, text: string): string {
    return this.replace(span, text.replaceAll('\n', this.#lineBreakAt(span.end)));
  }

  #lineBreakAt(offset: number): string {
    return (LINE_BREAK.exec(this.text.slice(offset)) ?? LINE_BREAK.exec(this.text))?.[0] ?? '\n';
  }

  #withoutAliases({ events }: Node): Event[] {
    return events.flatMap((event) => {
      if (event.type !== EVENT_ID.ALIAS) return event;
      const target = this.aliases.find((alias) => alias.events[0] === event)?.target;
      return target ? this.#withoutAliases(target) : event;
    });
  }
}

/** The position of a key or index among a collection's own entries; -1 if it has none such. */
export function indexIn({ entries }: Collection, key: KeyPath[number] | undefined): number {
  return entries.findIndex((entry) => entry.key === String(key));
}

/** `model: 4.10` stays text, or a copy of it would say 4.1. */
function unlessRespelt(tag: ScalarTagDefinition<number>): ScalarTagDefinition<number> {
  return {
    ...tag,
    resolve: (source, ...rest) => {
      const value = tag.resolve(source, ...rest);
      return String(value) === source ? value : NOT_RESOLVED;
    },
  };
}

const SCHEMA = FAILSAFE_SCHEMA.withTags(
  [nullCoreTag, boolCoreTag, mergeTag],
  [intCoreTag, floatCoreTag].map(unlessRespelt),
);

const OFFSET = /^(?:start|(?:value|anchor|tag)(?:Start|End))$/;

/** The events of a text, read as leniently as a config is, with offsets into it as it is written. */
function eventsOf(written: string): Event[] {
  const { text: indented, events } = parseLeniently(written);
  if (indented === written) return events;
  const offsets = offsetsIn(written, indented);
  return events.map(
    (event) =>
      Object.fromEntries(
        Object.entries(event).map(([key, value]) => [
          key,
          OFFSET.test(key) ? (offsets[Number(value)] ?? value) : value,
        ]),
      ) as Event,
  );
}

/** For each offset in `indented`, which is `written` with spaces added, the one in `written`. */
function offsetsIn(written: string, indented: string): Uint32Array {
  let next = 0;
  return Uint32Array.from({ length: indented.length + 1 }, (_, offset) =>
    indented[offset] === written[next] ? next++ : next,
  );
}

/** The plain data of the first document that is not empty. */
function dataOf(source: string, events: Event[]): unknown {
  const options = { source, schema: SCHEMA, maxTotalMergeKeys: MAX_NODES };
  return constructFromEvents(events, options).find((document) => document !== null) ?? null;
}
