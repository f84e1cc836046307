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
  readonly #errors: Problem[] = [];
  readonly #warnings: Problem[] = [];
  readonly #malformed = new Set<string>();

  constructor(readonly file: SourceFile) {}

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

  hasErrorIn(key: string): boolean {
    return this.#errors.some(({ path }) => path[0] === key);
  }

  /** Throws if any of the files has an error; otherwise returns their warnings. */
  static settle(files: readonly Problems[]): string[] {
    const faulty = files.find((problems) => problems.#errors.length > 0);
    // A misspelt key is often the cause of the error beside it.
    const lines = files.flatMap((problems) =>
      problems.#format([...problems.#errors, ...problems.#warnings]),
    );
    if (!faulty) return lines;
    throw new RouterError('invalid_file', lines.join('\n'), { source: faulty.file.source });
  }

  #format(problems: readonly Problem[]): string[] {
    const lines = problems
      .slice(0, MOST_SHOWN)
      .map((problem) => ({ ...problem, line: this.file.lineOf(problem.path) }))
      .sort((a, b) => a.line - b.line)
      .map(({ line, path, message }) =>
        [
          `${this.file.name}:${line}`,
          formatPath(path),
          typeof message === 'string' ? message : message(),
        ]
          .filter(Boolean)
          .join(': '),
      );
    const hidden = problems.length - MOST_SHOWN;
    return [...new Set(lines), ...(hidden > 0 ? [`${this.file.name}: and ${hidden} more`] : [])];
  }
}

export function formatPath(path: KeyPath): string {
  return path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : index > 0 ? `.${key}` : key))
    .join('');
}
