import fs from 'node:fs';
import { RouterError } from '@cli-router/core/internal';
import { manifestPath, ManifestWriter, type RunFolder } from '@cli-router/store/internal';
import type { RunEntry } from '../state/fold.js';
import { manifestOf } from '../state/manifest.js';
import type { RunState } from '../state/run-state.js';

const DELAY_MS = 150;
const WRITTEN_AT_ONCE: readonly RunEntry['type'][] = ['run_started', 'run_resumed', 'run_stopped'];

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
