import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { resolvePath, sortedJson, type Place } from '@cli-router/core';
import { readJsonLines } from './json-lines.js';
import { replaceFile, storing } from './replace-file.js';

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
  readonly resets_at: string;
}

/** Usage limits with a known end. Each has a file, so simultaneous runs lose none. */
export class RememberedLimits {
  readonly #dir: string;

  constructor(place: Place) {
    this.#dir = resolvePath('~/.cli-router/limits', place);
  }

  find(key: LimitKey): Limit | undefined {
    return readCurrent(this.#file(key))[0];
  }

  list(): Limit[] {
    const names = fs.existsSync(this.#dir) ? fs.readdirSync(this.#dir) : [];
    return names
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => readCurrent(path.join(this.#dir, name)))
      .sort((a, b) => Date.parse(a.resets_at) - Date.parse(b.resets_at));
  }

  remember(key: LimitKey, tool: string, resetsAt: string): void {
    const limit: Limit = { tool, program: key.program, model: key.model, resets_at: resetsAt };
    replaceFile(this.#file(key), `${JSON.stringify({ format_version: 1, ...limit })}\n`);
  }

  forget(key: LimitKey): void {
    storing(this.#dir, () => fs.rmSync(this.#file(key), { force: true }));
  }

  clear(): void {
    storing(this.#dir, () => fs.rmSync(this.#dir, { recursive: true, force: true }));
  }

  #file(key: LimitKey): string {
    const hash = createHash('sha256').update(sortedJson(key)).digest('hex');
    return path.join(this.#dir, `${hash.slice(0, 32)}.json`);
  }
}

function readCurrent(file: string): Limit[] {
  return (readJsonLines(file) as Limit[]).filter(
    (limit) => Date.parse(limit.resets_at) > Date.now(),
  );
}
