import { didYouMean } from '../text/suggest.js';
import type { Problems } from '../yaml/problems.js';
import type { KeyPath } from '../yaml/tree.js';
import type { InputFiles } from './input-files.js';

/** The config or plan that is being read. */
interface Document {
  /** Those of the file in which the value at a path is written. */
  readonly problemsAt: (path: KeyPath) => Problems;
  readonly inputFiles: InputFiles;
  /** What the config defines, and a stage may therefore name. */
  readonly tools: ReadonlySet<string>;
  readonly roles: ReadonlySet<string>;
}

/** A place in a document, and what a reader of that place needs in order to report on it. */
export class Scope {
  readonly #path: KeyPath;
  readonly document: Document;

  constructor(document: Document, path: KeyPath = []) {
    this.#path = path;
    this.document = document;
  }

  get #problems(): Problems {
    return this.document.problemsAt(this.#path);
  }

  /** The file in which this place is written. */
  get source(): string {
    return this.#problems.file.source;
  }

  at(...keys: KeyPath): Scope {
    return new Scope(this.document, [...this.#path, ...keys]);
  }

  error(message: string): void {
    this.#problems.error(this.#path, message);
  }

  unknown(kind: 'tool' | 'stage', name: string, known: () => Iterable<string>): void {
    this.#problems.error(
      this.#path,
      () => `unknown ${kind} '${name}'.${didYouMean(name, known())}`,
    );
  }

  warn(message: string): void {
    this.#problems.warn(this.#path, message);
  }
}
