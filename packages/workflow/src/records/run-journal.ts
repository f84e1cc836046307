import fs from 'node:fs';
import { RouterError } from '@cli-router/core/internal';
import {
  manifestPath,
  ManifestWriter,
  OpenJob,
  type Caution,
  type JobListener,
  type RunFolder,
} from '@cli-router/store/internal';
import { applyEntry, type FirstFact, type RunEntry, type RunFact } from '../state/fold.js';
import { manifestOf } from '../state/manifest.js';
import type { RunState } from '../state/run-state.js';

/** Work that took this long is worth waiting for the disk. */
const COSTLY_SECONDS = 1;

const DELAY_MS = 150;
const WRITTEN_AT_ONCE: readonly RunEntry['type'][] = ['run_started', 'run_resumed', 'run_stopped'];

export type JournalListener = JobListener<RunState, RunFact>;

/** A run as an earlier router left it. */
export interface SavedState {
  readonly state: RunState;
  /** For a run with no journal, the entry that begins one. */
  readonly imported?: FirstFact;
}

/** A run whose lock we hold. It writes the journal, and keeps `run.yaml` up to date. */
export class RunJournal extends OpenJob<RunState, RunFact> {
  readonly #folder: RunFolder;
  readonly #redact: (text: string) => string;
  readonly #manifest: ManifestWriter;
  #imported: FirstFact | undefined;
  #costly: boolean;
  /** Set while `run.yaml` lags. Entries that come close together share one write. */
  #timer: NodeJS.Timeout | undefined;

  constructor(folder: RunFolder, saved: SavedState | undefined, redact: (text: string) => string) {
    super(folder.dir, saved?.imported ? undefined : saved?.state);
    this.#folder = folder;
    this.#redact = redact;
    this.#manifest = new ManifestWriter(folder.dir);
    this.#imported = saved?.imported;
    this.#costly = saved !== undefined;
    this.listen(({ type }) => {
      if (WRITTEN_AT_ONCE.includes(type)) this.#writeManifest();
      else this.#timer ??= setTimeout(() => this.#writeManifest(), DELAY_MS);
    });
  }

  /** @throws {RouterError} if it cannot be written; the state is then as it was. */
  record(fact: RunFact): void {
    this.#folder.restore();
    if (this.#imported) this.append(this.#imported, { flush: false });
    this.#imported = undefined;
    if (fact.type === 'attempt_ended' && fact.record.duration_seconds >= COSTLY_SECONDS) {
      const { extracted } = fact.record.artifacts;
      this.#costly = true;
      if (extracted !== undefined) this.#folder.flush(extracted);
    }
    this.append(fact, { flush: this.#costly });
  }

  /** Records a warning, unless this router has given it already. With a code it is a caution too. */
  warn(text: string, code?: Caution['code']): void {
    const message = this.#redact(text);
    if (!this.state.warnings.includes(message)) this.record({ type: 'warned', message, code });
  }

  override close(): void {
    if (this.#timer) this.#writeManifest();
    super.close();
  }

  protected fold(state: RunState | undefined, entry: RunEntry): RunState {
    return applyEntry(state, entry);
  }

  #writeManifest(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    writeManifest(this.#folder, this.state, this.#manifest);
  }
}

export function writeManifest(
  folder: RunFolder,
  state: RunState,
  writer = new ManifestWriter(folder.dir),
): void {
  try {
    folder.restore();
    writer.save(manifestOf(state), { flush: false });
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    // A stale view could tell of a success that no longer holds. With none, readers fold the journal.
    fs.rm(manifestPath(folder.dir), { force: true }, () => undefined);
  }
}
