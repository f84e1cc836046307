import type { Problems } from '../yaml/problems.js';
import type { KeyPath } from '../yaml/tree.js';

/** A place in a file, and what a reader of that place needs in order to report on it. */
export class Scope {
  readonly #problems: Problems;
  readonly #path: KeyPath;
  /** The configured tools, which a route may name beside the built-in providers. */
  readonly toolNames: ReadonlySet<string>;

  constructor(problems: Problems, toolNames: ReadonlySet<string>, path: KeyPath = []) {
    this.#problems = problems;
    this.#path = path;
    this.toolNames = toolNames;
  }

  at(...keys: KeyPath): Scope {
    return new Scope(this.#problems, this.toolNames, [...this.#path, ...keys]);
  }

  error(message: string): void {
    this.#problems.error(this.#path, message);
  }

  warn(message: string): void {
    this.#problems.warn(this.#path, message);
  }
}
