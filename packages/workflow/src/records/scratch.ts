import fs from 'node:fs';
import path from 'node:path';
import { storing, type RunFolder } from '@cli-router/store/internal';

/** Private files that are not records: prompts on their way to an agent, and git indexes. */
export class Scratch {
  readonly #folder: RunFolder;
  readonly #dir: string;
  #count = 0;

  constructor(folder: RunFolder) {
    this.#folder = folder;
    this.#dir = folder.path('.scratch');
  }

  /** A path that is not in use. */
  path(name: string): string {
    this.#folder.restore();
    storing(this.#dir, () => fs.mkdirSync(this.#dir, { recursive: true }));
    return path.join(this.#dir, `${++this.#count}-${name}`);
  }

  clear(): void {
    fs.rmSync(this.#dir, { recursive: true, force: true });
    this.#count = 0;
  }
}
