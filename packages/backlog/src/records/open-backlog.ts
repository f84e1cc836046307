import { EventEmitter } from 'node:events';
import { Journal, readJournal } from '@cli-router/store/internal';
import type { BacklogEntry, BacklogFact } from '../state/fold.js';
import { applyEntry, foldBacklog } from '../state/fold.js';
import type { BacklogState } from '../state/state.js';
import type { BacklogFolder } from './catalog.js';
import { lockFolder } from './lock.js';

/** What a later start can find out again, and so need not wait for the disk. */
const UNFLUSHED = new Set<BacklogFact['type']>([
  'warning',
  'baseline_started',
  'task_started',
  'run_ended',
]);

/** A backlog whose lock we hold, and whose journal we write. */
export class OpenBacklog implements BacklogFolder {
  readonly id: string;
  readonly dir: string;
  readonly top: string;
  readonly state: BacklogState;
  /** Has `entry` for each that is recorded, and `change` for anything that is worth a look. */
  readonly changes = new EventEmitter<{ entry: [BacklogEntry]; change: [] }>();
  readonly #journal: Journal<BacklogFact>;
  readonly #unlock: () => void;

  constructor({ id, dir, top }: BacklogFolder, unlock: () => void) {
    this.id = id;
    this.dir = dir;
    this.top = top;
    this.state = foldBacklog(readJournal<BacklogFact>(dir).entries);
    this.#journal = new Journal(dir);
    this.#unlock = unlock;
  }

  record(fact: BacklogFact): void {
    const entry = this.#journal.append(fact, { flush: !UNFLUSHED.has(fact.type) });
    applyEntry(this.state, entry);
    this.changes.emit('entry', entry);
    this.changes.emit('change');
  }

  close(): void {
    try {
      this.#journal.close();
    } finally {
      this.#unlock();
    }
  }
}

/**
 * Takes a backlog's lock, and reads it. The caller must close it.
 * @throws {RouterError} `busy`, if it is running, or being merged or discarded.
 */
export async function lockBacklog(folder: BacklogFolder): Promise<OpenBacklog> {
  const unlock = await lockFolder(folder.dir, folder.id);
  try {
    return new OpenBacklog(folder, unlock);
  } catch (error) {
    unlock();
    throw error;
  }
}
