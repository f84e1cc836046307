const UNSAFE = process.platform === 'win32' ? /^\.|[\p{Cc}/\\%:*?"<>|]/gu : /^\.|[\p{Cc}/\\%]/gu;
const MOST_NAME_BYTES = 90;

/** Hands out file names that are not yet taken. */
export class ArtifactNames {
  /** In lower case, since some file systems ignore case. */
  readonly #taken: Set<string>;

  constructor(taken: readonly string[]) {
    this.#taken = new Set(taken.map((name) => name.toLowerCase()));
  }

  /** `base`, with a number if need be, such that it is free with every suffix. */
  reserve(base: string, suffixes: readonly string[]): string {
    for (let n = 1; ; n++) {
      const prefix = n === 1 ? base : `${base}.${n}`;
      const names = suffixes.map((suffix) => (prefix + suffix).toLowerCase());
      if (names.some((name) => this.#taken.has(name))) continue;
      for (const name of names) this.#taken.add(name);
      return prefix;
    }
  }
}

/** A stage id or tool name as part of a file name. */
export function safeName(name: string): string {
  const escaped = name.replace(UNSAFE, (unsafe) => `%${unsafe.charCodeAt(0).toString(16)}`);
  const { read } = new TextEncoder().encodeInto(escaped, new Uint8Array(MOST_NAME_BYTES));
  return escaped.slice(0, read);
}
