import { RouterError } from '../error.js';
import type { SourceFile } from './source-file.js';
import type { KeyPath } from './tree.js';

const MOST_SHOWN = 100;

/** A function is called only if its problem is shown, since looking for a close match is slow. */
export type Message = string | (() => string);

interface Problem {
  readonly path: KeyPath;
  readonly message: Message;
}

/** Collects everything that is wrong with one file, so that the user can mend it in one go. */
export class Problems {
  readonly #file: SourceFile;
  readonly #errors: Problem[] = [];
  readonly #warnings: Problem[] = [];
  readonly #malformed = new Set<string>();

  constructor(file: SourceFile) {
    this.#file = file;
  }

  /** A value has the wrong shape. Rules that then miss it, or trip over its parent, stay quiet. */
  malformed(path: KeyPath, message: string): void {
    this.#errors.push({ path, message });
    this.#malformed.add(formatPath(path)).add(formatPath(path.slice(0, -1)));
  }

  error(path: KeyPath, message: Message): void {
    if (!this.#malformed.has(formatPath(path))) this.#errors.push({ path, message });
  }

  warn(path: KeyPath, message: string): void {
    this.#warnings.push({ path, message });
  }

  /** Throws if there is an error; otherwise returns the warnings. */
  settle(): string[] {
    if (this.#errors.length === 0) return this.#format(this.#warnings);
    // A misspelt key is often the cause of the error beside it.
    const lines = this.#format([...this.#errors, ...this.#warnings]);
    throw new RouterError('invalid_file', lines.join('\n'), { source: this.#file.source });
  }

  #format(problems: readonly Problem[]): string[] {
    const lines = problems
      .slice(0, MOST_SHOWN)
      .map((problem) => ({ ...problem, line: this.#file.lineOf(problem.path) }))
      .sort((a, b) => a.line - b.line)
      .map(({ line, path, message }) =>
        [
          `${this.#file.name}:${line}`,
          formatPath(path),
          typeof message === 'string' ? message : message(),
        ]
          .filter(Boolean)
          .join(': '),
      );
    const hidden = problems.length - MOST_SHOWN;
    return [...new Set(lines), ...(hidden > 0 ? [`${this.#file.name}: and ${hidden} more`] : [])];
  }
}

function formatPath(path: KeyPath): string {
  return path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : index > 0 ? `.${key}` : key))
    .join('');
}
