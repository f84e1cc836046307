import { digest, sortedJson, type OperationalKind, type Place } from '@cli-router/core/internal';
import { EntryFolder } from './entry-folder.js';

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

type SavedLimit = Omit<Limit, 'cause'> & Partial<LimitCause> & { readonly format_version: 1 };

/** Tools that cannot be used until a known time. */
export class RememberedLimits {
  readonly #entries: EntryFolder<SavedLimit>;

  constructor(place: Place) {
    this.#entries = new EntryFolder('limits', place);
  }

  find(key: LimitKey): Limit | undefined {
    const limit = this.latest(key);
    return limit && isCurrent(limit) ? limit : undefined;
  }

  /** The entry even if it has ended, from which a longer cool-down follows. */
  latest(key: LimitKey): Limit | undefined {
    const saved = this.#entries.get(nameOf(key));
    return saved && { ...USAGE_LIMIT, ...saved };
  }

  list(): Limit[] {
    const limits = this.#entries.list().map((saved) => ({ ...USAGE_LIMIT, ...saved }));
    return limits
      .filter(isCurrent)
      .sort((a, b) => Date.parse(a.resets_at) - Date.parse(b.resets_at));
  }

  remember(key: LimitKey, tool: string, resetsAt: string, why: LimitCause = USAGE_LIMIT): void {
    const { program, model } = key;
    const limit: Limit = { tool, program, model, resets_at: resetsAt, ...why };
    this.#entries.set(nameOf(key), { format_version: 1, ...limit });
  }

  forget(key: LimitKey): void {
    this.#entries.remove(nameOf(key));
  }

  clear(): void {
    this.#entries.remove();
  }
}

function nameOf(key: LimitKey): string {
  return digest(sortedJson(key), 32);
}

function isCurrent({ resets_at }: Limit): boolean {
  return Date.parse(resets_at) > Date.now();
}
