import fs from 'node:fs';
import path from 'node:path';
import { codeOf, isMapping, messageOf, RouterError, storing } from '@cli-router/core/internal';
import { copyOpenFile, isDeleted, readFrom, withOpenFile } from '../open-file.js';
import { timestamp } from '../records.js';

/** Set aside while a journal is open, so that a full disk still takes its last entries. */
const RESERVE_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

export interface Fact {
  readonly type: string;
}

/** A fact as the journal holds it. */
export type Dated<Body extends Fact> = Body & { readonly time: string };

export function journalPath(dir: string): string {
  return path.join(dir, 'journal.jsonl');
}

/** A file of facts, one JSON object a line, which only grows. Its writer must hold the folder's lock. */
export class Journal<Body extends Fact> {
  readonly #file: string;
  readonly #reserve: string;
  #descriptor: number;
  /** Where the last whole entry ends. */
  #length: number;

  constructor(dir: string) {
    this.#file = journalPath(dir);
    this.#reserve = path.join(dir, '.reserve');
    this.#descriptor = storing(this.#file, () => fs.openSync(this.#file, 'a+', 0o600));
    this.#length = readFrom(this.#descriptor, 0).lastIndexOf(NEWLINE) + 1;
    storing(this.#reserve, () => fs.writeFileSync(this.#reserve, Buffer.alloc(RESERVE_BYTES)));
  }

  /** With `flush`, it returns once the entry would survive a power cut. */
  append(body: Body, { flush }: { readonly flush: boolean }): Dated<Body> {
    const entry = { ...body, time: timestamp() };
    const line = Buffer.from(`${JSON.stringify(entry)}\n`);
    storing(this.#file, () => {
      try {
        this.#write(line);
      } catch (error) {
        if (codeOf(error) !== 'ENOSPC' && codeOf(error) !== 'EDQUOT') throw error;
        fs.rmSync(this.#reserve, { force: true });
        this.#write(line);
      }
      if (flush) fs.fdatasyncSync(this.#descriptor);
    });
    return entry;
  }

  close(): void {
    fs.closeSync(this.#descriptor);
    fs.rmSync(this.#reserve, { force: true });
  }

  #write(line: Buffer): void {
    const stats = fs.fstatSync(this.#descriptor);
    if (isDeleted(stats)) this.#writeAgain();
    // What a kill or a failed write left of a line would swallow this one.
    if (stats.size > this.#length) fs.truncateSync(this.#file, this.#length);
    fs.writeFileSync(this.#descriptor, line);
    this.#length += line.length;
  }

  #writeAgain(): void {
    fs.mkdirSync(path.dirname(this.#file), { recursive: true });
    copyOpenFile(this.#descriptor, this.#file);
    const descriptor = fs.openSync(this.#file, 'a+');
    fs.closeSync(this.#descriptor);
    this.#descriptor = descriptor;
  }
}

/**
 * The whole entries from the byte `from` on, and where they end. A folder with no journal has none.
 * @throws {RouterError} if a line other than a torn last one is damaged.
 */
export function readJournal<Body extends Fact>(
  dir: string,
  from = 0,
): { entries: Dated<Body>[]; end: number } {
  const entries: Dated<Body>[] = [];
  return { entries, end: scanJournal<Body>(dir, from, (entry) => entries.push(entry)) };
}

/** Like `readJournal`, and returns `end`. It keeps no entry, as a long night's take tens of megabytes. */
export function scanJournal<Body extends Fact>(
  dir: string,
  from: number,
  onEntry: (entry: Dated<Body>) => void,
): number {
  const file = journalPath(dir);
  try {
    const bytes = withOpenFile(file, 'r', (descriptor) => readFrom(descriptor, from));
    for (let start = 0, index = 0; ; index++) {
      const end = bytes.indexOf(NEWLINE, start);
      if (end < 0) return from + start;
      onEntry(parseEntry(bytes.toString('utf8', start, end), index) as Dated<Body>);
      start = end + 1;
    }
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT') return from;
    throw new RouterError('storage', `Cannot read ${file}: ${messageOf(cause)}`, { cause });
  }
}

function parseEntry(line: string, index: number): object {
  try {
    const entry: unknown = JSON.parse(line);
    if (isMapping(entry) && typeof entry.type === 'string') return entry;
  } catch {
    // The parser's own message would quote the line, which may be an agent's text.
  }
  throw new Error(`line ${index + 1} is damaged`);
}

// A fact is declared once, as the function that folds it into the state. Its entry follows from that.

/** A table of functions by the type of the fact that each one folds. */
type FactTable = Record<string, (...args: never[]) => unknown>;

/** The facts of a table whose functions take theirs as the parameter number `At`. */
export type FactsOf<Table extends FactTable, At extends number = 1> = {
  [Type in keyof Table]: { readonly type: Type } & Readonly<
    Parameters<Table[Type]>[At] extends infer Body extends object ? Body : unknown
  >;
}[keyof Table];

/** Makes the function that folds one entry. An entry that only a later release knows gives `undefined`. */
export function foldBy<State, Result>(
  table: Record<string, (state: State, fact: never, time: string) => Result>,
): (state: State, entry: Dated<Fact>) => Result | undefined {
  const folds = new Map(Object.entries(table));
  return (state, entry) => folds.get(entry.type)?.(state, entry as never, entry.time);
}
