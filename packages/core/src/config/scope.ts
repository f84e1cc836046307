import path from 'node:path';
import { displayPath, resolvePath, type Place } from '../paths.js';
import { didYouMean } from '../text/suggest.js';
import type { Message, Problems } from '../yaml/problems.js';
import { readNamedFile } from '../yaml/source-file.js';
import type { KeyPath } from '../yaml/tree.js';

/** The config or plan that is being read. */
interface Document {
  /** The problems of the file in which the value at a path is written. */
  readonly problemsAt: (path: KeyPath) => Problems;
  readonly inputFiles: InputFiles;
  /** What the config defines, and a stage may therefore name. */
  readonly tools: ReadonlySet<string>;
  readonly roles: ReadonlySet<string>;
}

/** A place in a document, and what a reader of that place needs in order to report on it. */
export class Scope {
  constructor(
    readonly document: Document,
    private readonly path: KeyPath = [],
  ) {}

  get #problems(): Problems {
    return this.document.problemsAt(this.path);
  }

  /** The file in which this place is written. */
  get source(): string {
    return this.#problems.file.source;
  }

  at(...keys: KeyPath): Scope {
    return new Scope(this.document, [...this.path, ...keys]);
  }

  error(message: Message): void {
    this.#problems.error(this.path, message);
  }

  unknown(kind: 'tool' | 'stage', name: string, known: () => Iterable<string>): void {
    this.error(() => `unknown ${kind} '${name}'.${didYouMean(name, known())}`);
  }

  warn(message: string): void {
    this.#problems.warn(this.path, message);
  }
}

/** The templates that stages name with `input_file`. Each file is read once. */
export class InputFiles {
  readonly #texts = new Map<string, string>();

  constructor(private readonly place: Place) {}

  get texts(): string[] {
    return [...this.#texts.values()];
  }

  /** `name` is relative to the file `source`. Returns `undefined` only after calling `refuse`. */
  read(name: string, source: string, refuse: (message: string) => void): string | undefined {
    const cwd = path.dirname(resolvePath(source, this.place));
    const file = resolvePath(name, { ...this.place, cwd });
    const text =
      this.#texts.get(file) ??
      readTemplate(file, (why) => refuse(`${displayPath(file, this.place.cwd)} ${why}.`));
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
