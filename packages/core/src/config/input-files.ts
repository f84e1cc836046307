import path from 'node:path';
import { displayPath, resolvePath, type Place } from '../paths.js';
import { readNamedFile } from '../yaml/source-file.js';

/** The templates that stages name with `input_file`. Each file is read once. */
export class InputFiles {
  readonly #place: Place;
  readonly #texts = new Map<string, string>();

  constructor(place: Place) {
    this.#place = place;
  }

  get texts(): string[] {
    return [...this.#texts.values()];
  }

  /** `name` is relative to the file `source`. Returns `undefined` only after calling `refuse`. */
  read(name: string, source: string, refuse: (message: string) => void): string | undefined {
    const cwd = path.dirname(resolvePath(source, this.#place));
    const file = resolvePath(name, { ...this.#place, cwd });
    const text =
      this.#texts.get(file) ??
      readTemplate(file, (why) => refuse(`${displayPath(file, this.#place.cwd)} ${why}.`));
    if (text !== undefined) this.#texts.set(file, text);
    return text;
  }
}

/** Gives the same text as YAML would, were it written in `input_template`. */
function readTemplate(file: string, refuse: (why: string) => void): string | undefined {
  const text = readNamedFile(file, refuse)?.replace(/\r\n?/g, '\n');
  if (text?.trim() !== '') return text;
  refuse('is empty');
  return undefined;
}
