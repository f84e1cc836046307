import fs from 'node:fs';
import path from 'node:path';
import {
  codeOf,
  resolvePath,
  storing,
  type Place,
  type QuotaWindow,
} from '@cli-router/core/internal';
import { jsonFilesIn, readJsonLines } from './json-lines.js';
import { replaceFile } from './replace-file.js';

/** What a CLI last said of one account's subscription. */
export interface Quota {
  /** A digest of what chooses the account. */
  readonly account: string;
  /** The tool that heard it. */
  readonly tool: string;
  readonly seen_at: string;
  /** The windows that have not reset since, the shortest first. */
  readonly windows: readonly QuotaWindow[];
}

/** Every router on the machine shares these. Each account has a file, so none overwrites another. */
export class RememberedQuotas {
  readonly #dir: string;

  constructor(place: Place) {
    this.#dir = resolvePath('~/.cli-router/quota', place);
  }

  /** Empty if nothing is known. */
  windowsOf(account: string): readonly QuotaWindow[] {
    return read(this.#file(account))[0]?.windows ?? [];
  }

  list(): Quota[] {
    return unlessUnreadable(() => jsonFilesIn(this.#dir))
      .flatMap(read)
      .sort((a, b) => a.tool.localeCompare(b.tool));
  }

  /** A window that the news leaves out stays as it was. */
  remember(account: string, tool: string, news: readonly QuotaWindow[]): void {
    const byLength = new Map(
      [...this.windowsOf(account), ...news].map(({ minutes, used, resets_at }) => [
        minutes,
        { minutes, used, resets_at },
      ]),
    );
    const windows = [...byLength.values()].sort((a, b) => a.minutes - b.minutes);
    const quota: Quota = { account, tool, seen_at: new Date().toISOString(), windows };
    replaceFile(this.#file(account), `${JSON.stringify(quota)}\n`);
  }

  clear(): void {
    storing(this.#dir, () => fs.rmSync(this.#dir, { recursive: true, force: true }));
  }

  #file(account: string): string {
    return path.join(this.#dir, `${account}.json`);
  }
}

function read(file: string): Quota[] {
  return (unlessUnreadable(() => readJsonLines(file)) as Quota[]).flatMap((quota) => {
    const all: readonly QuotaWindow[] = Array.isArray(quota.windows) ? quota.windows : [];
    const windows = all.filter(({ resets_at }) => Date.parse(resets_at) > Date.now());
    return windows.length > 0 ? { ...quota, windows } : [];
  });
}

/** A quota that cannot be read is unknown, which must not fail a task. */
function unlessUnreadable<Item>(list: () => Item[]): Item[] {
  try {
    return list();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return [];
  }
}
