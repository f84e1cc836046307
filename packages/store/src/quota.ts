import type { Place, QuotaWindow } from '@cli-router/core/internal';
import { EntryFolder } from './entry-folder.js';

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

/** Every router on the machine shares these. */
export class RememberedQuotas {
  readonly #entries: EntryFolder<Quota>;

  constructor(place: Place) {
    this.#entries = new EntryFolder('quota', place);
  }

  /** Empty if nothing is known. */
  windowsOf(account: string): readonly QuotaWindow[] {
    return currentWindows(this.#entries.get(account));
  }

  list(): Quota[] {
    return this.#entries
      .list()
      .map((quota) => ({ ...quota, windows: currentWindows(quota) }))
      .filter(({ windows }) => windows.length > 0)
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
    this.#entries.set(account, { account, tool, seen_at: new Date().toISOString(), windows });
  }

  clear(): void {
    this.#entries.remove();
  }
}

function currentWindows(quota: Quota | undefined): QuotaWindow[] {
  const all: readonly QuotaWindow[] = Array.isArray(quota?.windows) ? quota.windows : [];
  return all.filter(({ resets_at }) => Date.parse(resets_at) > Date.now());
}
