import fs from 'node:fs';
import path from 'node:path';
import { codeOf, resolvePath, storing, type Place } from '@cli-router/core/internal';
import { readJsonLines } from './json-lines.js';
import { replaceFile } from './replace-file.js';

/**
 * A folder in `~/.cli-router` that every router on the machine shares. Each entry has a JSON file,
 * so simultaneous routers lose none. One that cannot be read is unknown, which must not fail a task.
 */
export class EntryFolder<Entry> {
  readonly #dir: string;

  constructor(name: string, place: Place) {
    this.#dir = resolvePath(`~/.cli-router/${name}`, place);
  }

  get(key: string): Entry | undefined {
    return orNone(() => readJsonLines(this.#file(key)) as Entry[])[0];
  }

  keys(): string[] {
    const names = orNone(() => fs.readdirSync(this.#dir)).filter((name) => name.endsWith('.json'));
    return names.map((name) => path.basename(name, '.json'));
  }

  list(): Entry[] {
    return this.keys().flatMap((key) => this.get(key) ?? []);
  }

  set(key: string, entry: Entry): void {
    replaceFile(this.#file(key), `${JSON.stringify(entry)}\n`);
  }

  /** Removes one entry, or with no key all of them. */
  remove(key?: string): void {
    const target = key === undefined ? this.#dir : this.#file(key);
    storing(this.#dir, () => fs.rmSync(target, { recursive: true, force: true }));
  }

  #file(key: string): string {
    return path.join(this.#dir, `${key}.json`);
  }
}

function orNone<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return [];
  }
}
