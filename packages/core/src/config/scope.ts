import { didYouMean } from '../text/suggest.js';
import type { Problems } from '../yaml/problems.js';
import type { KeyPath } from '../yaml/tree.js';

/** What the config defines, and a stage may therefore name. */
interface Names {
  readonly tools: ReadonlySet<string>;
  readonly roles: ReadonlySet<string>;
}

/** A place in a file, and what a reader of that place needs in order to report on it. */
export class Scope {
  readonly #problems: Problems;
  readonly #path: KeyPath;
  readonly names: Names;

  constructor(problems: Problems, names: Names, path: KeyPath = []) {
    this.#problems = problems;
    this.#path = path;
    this.names = names;
  }

  at(...keys: KeyPath): Scope {
    return new Scope(this.#problems, this.names, [...this.#path, ...keys]);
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
