import fs from 'node:fs';
import path from 'node:path';
import {
  digest,
  resolvePath,
  sortedJson,
  storing,
  type OperationalKind,
  type Place,
} from '@cli-router/core/internal';
import { jsonFilesIn, readJsonLines } from './json-lines.js';
import { replaceFile } from './replace-file.js';

/** What a usage limit applies to. Tools that agree in all of these share an account. */
export interface LimitKey {
  readonly program: string;
  readonly model: string | null;
  /** The tool's own environment settings. They may hold a key, so only their hash is stored. */
  readonly environment: unknown;
}

export interface Limit {
  readonly tool: string;
  readonly program: string;
  readonly model: string | null;
  /** When the limit ends, or when a provider that was down or logged out is next tried. */
  readonly resets_at: string;
  readonly cause: OperationalKind | 'paid_overage';
  /** How many times in a row a provider that is down or logged out has failed. */
  readonly failures?: number | undefined;
}

type LimitCause = Pick<Limit, 'cause' | 'failures'>;

/** Entries from before there were other causes have none. */
const USAGE_LIMIT: LimitCause = { cause: 'usage_limit' };

/** Tools that cannot be used until a known time. Each has a file, so simultaneous runs lose none. */
export class RememberedLimits {
  readonly #dir: string;

  constructor(place: Place) {
    this.#dir = resolvePath('~/.cli-router/limits', place);
  }

  find(key: LimitKey): Limit | undefined {
    return read(this.#file(key)).find(isCurrent);
  }

  /** The entry even if it has ended, from which a longer cool-down follows. */
  latest(key: LimitKey): Limit | undefined {
    return read(this.#file(key))[0];
  }

  list(): Limit[] {
    return jsonFilesIn(this.#dir)
      .flatMap(read)
      .filter(isCurrent)
      .sort((a, b) => Date.parse(a.resets_at) - Date.parse(b.resets_at));
  }

  remember(key: LimitKey, tool: string, resetsAt: string, why: LimitCause = USAGE_LIMIT): void {
    const { program, model } = key;
    const limit: Limit = { tool, program, model, resets_at: resetsAt, ...why };
    replaceFile(this.#file(key), `${JSON.stringify({ format_version: 1, ...limit })}\n`);
  }

  forget(key: LimitKey): void {
    storing(this.#dir, () => fs.rmSync(this.#file(key), { force: true }));
  }

  clear(): void {
    storing(this.#dir, () => fs.rmSync(this.#dir, { recursive: true, force: true }));
  }

  #file(key: LimitKey): string {
    return path.join(this.#dir, `${digest(sortedJson(key), 32)}.json`);
  }
}

function read(file: string): Limit[] {
  const entries = readJsonLines(file) as (Omit<Limit, keyof LimitCause> & Partial<LimitCause>)[];
  return entries.map((entry) => ({ ...USAGE_LIMIT, ...entry }));
}

function isCurrent({ resets_at }: Limit): boolean {
  return Date.parse(resets_at) > Date.now();
}
