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
import { applyEntry, type RunEntry, type RunFact } from '../state/fold.js';
import { manifestOf } from '../state/manifest.js';
import type { RunState } from '../state/run-state.js';

/** Work that took this long is worth waiting for the disk. */
const COSTLY_SECONDS = 1;

const DELAY_MS = 150;
const WRITTEN_AT_ONCE: readonly RunEntry['type'][] = ['run_started', 'run_resumed', 'run_stopped'];

export type JournalListener = JobListener<RunState, RunFact>;

/** A run whose lock we hold, and whose journal we write. */
export class RunJournal extends OpenJob<RunState, RunFact> {
  readonly #folder: RunFolder;
  readonly #redact: (text: string) => string;
  #costly: boolean;

  constructor(folder: RunFolder, state: RunState | undefined, redact: (text: string) => string) {
    super(folder.dir, state);
    this.#folder = folder;
    this.#redact = redact;
    this.#costly = state !== undefined;
  }

  /** @throws {RouterError} if it cannot be written; the state is then as it was. */
  record(fact: RunFact): void {
    this.#folder.restore();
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

  protected fold(state: RunState | undefined, entry: RunEntry): RunState {
    return applyEntry(state, entry);
  }
}

/** Keeps `run.yaml` up to date. Entries that come close together share one write. */
export class ManifestView {
  readonly #folder: RunFolder;
  readonly #writer: ManifestWriter;
  #unwritten: RunState | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(folder: RunFolder) {
    this.#folder = folder;
    this.#writer = new ManifestWriter(folder.dir);
  }

  see({ type }: Pick<RunEntry, 'type'>, state: RunState): void {
    this.#unwritten = state;
    if (WRITTEN_AT_ONCE.includes(type)) this.write();
    else this.#timer ??= setTimeout(() => this.write(), DELAY_MS);
  }

  /** Writes what is not yet written. */
  write(): void {
    const state = this.#unwritten;
    clearTimeout(this.#timer);
    this.#timer = this.#unwritten = undefined;
    if (!state) return;
    try {
      this.#folder.restore();
      this.#writer.save(manifestOf(state), { flush: false });
    } catch (error) {
      if (!(error instanceof RouterError)) throw error;
      // A stale view could tell of a success that no longer holds. With none, readers fold the journal.
      fs.rm(manifestPath(this.#folder.dir), { force: true }, () => undefined);
    }
  }
}
