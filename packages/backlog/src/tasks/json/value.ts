import { parse, type MemberNode, type ValueNode } from '@humanwhocodes/momoa';
import { messageOf, oneLine } from '@cli-router/core/internal';
import { TaskFileError } from '../draft.js';
import type { TextEdit } from '../task.js';

/** A JSON text, and where it starts in its file. */
interface Source {
  readonly text: string;
  readonly offset: number;
  readonly linesAbove: number;
}

/** A JSON value that knows where it is in its text. Asking for what is not there gives nothing. */
export class JsonValue {
  readonly #node: ValueNode | undefined;
  readonly #source: Source;

  private constructor(node: ValueNode | undefined, source: Source) {
    this.#node = node;
    this.#source = source;
  }

  /** Comments and trailing commas are allowed, since people edit these files by hand. */
  static parse(text: string, { offset = 0, linesAbove = 0 } = {}): JsonValue {
    try {
      const options = { mode: 'jsonc', allowTrailingCommas: true } as const;
      return new JsonValue(parse(text.replace(/^\ufeff/, ' '), options).body, {
        text,
        offset,
        linesAbove,
      });
    } catch (error) {
      if (error instanceof RangeError) throw new TaskFileError('is nested too deeply.');
      const line: unknown =
        typeof error === 'object' && error ? Reflect.get(error, 'line') : undefined;
      const reason = oneLine(messageOf(error).replace(/ ?\(\d+:\d+\)$/, ''), 100);
      throw new TaskFileError(
        `invalid JSON: ${reason}`,
        typeof line === 'number' ? linesAbove + line : undefined,
      );
    }
  }

  get type(): ValueNode['type'] | undefined {
    return this.#node?.type;
  }

  get line(): number {
    return this.#source.linesAbove + (this.#node?.loc.start.line ?? 1);
  }

  /** A string, or a number or boolean as it is written, so that the id 1.10 is not 1.1. */
  get text(): string | undefined {
    const node = this.#node;
    if (node?.type === 'String') return node.value.replace(/\r\n?/g, '\n').trim() || undefined;
    if (node?.type !== 'Number' && node?.type !== 'Boolean') return undefined;
    return this.#source.text.slice(node.loc.start.offset, node.loc.end.offset).replace(/\.0$/, '');
  }

  /** A single value stands for a list of one. */
  get items(): JsonValue[] {
    if (this.#node?.type !== 'Array') return this.text === undefined ? [] : [this];
    return this.#node.elements.map(({ value }) => new JsonValue(value, this.#source));
  }

  get keys(): string[] {
    return this.#members.map(nameOf);
  }

  get entries(): [string, JsonValue][] {
    return this.#members.map((member) => [
      nameOf(member),
      new JsonValue(member.value, this.#source),
    ]);
  }

  get(key: string): JsonValue {
    return new JsonValue(
      this.#members.findLast((member) => nameOf(member) === key)?.value,
      this.#source,
    );
  }

  /** The edit that gives one of an object's keys a value, which is written as JSON. */
  set(key: string, json: string): TextEdit {
    const old = this.get(key).#node?.loc;
    const { text, offset } = this.#source;
    if (old) return { start: offset + old.start.offset, end: offset + old.end.offset, text: json };
    const start = (this.#node?.loc.start.offset ?? 0) + 1;
    const space = /^\s*/.exec(text.slice(start, start + 200))?.[0] ?? '';
    return { start: offset + start, end: offset + start, text: `${space}"${key}": ${json},` };
  }

  get #members(): readonly MemberNode[] {
    return this.#node?.type === 'Object' ? this.#node.members : [];
  }
}

function nameOf({ name }: MemberNode): string {
  return name.type === 'String' ? name.value : name.name;
}
