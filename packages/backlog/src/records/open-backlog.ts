import { EventEmitter } from 'node:events';
import { codeOf, RouterError } from '@cli-router/core/internal';
import { lock, OpenJob, type HeldLock } from '@cli-router/store/internal';
import type { Secrets } from '@cli-router/workflow/internal';
import { applyEntry, type BacklogEntry, type BacklogFact } from '../state/fold.js';
import { emptyState, type BacklogState } from '../state/state.js';
import type { BacklogFolder } from './folder.js';
import { readState } from './read-state.js';
import { keepSpareJournal, restoreJournal } from './spare-journal.js';

/** A later start can find these facts out again, so they need not wait for the disk. */
const UNFLUSHED = new Set<BacklogFact['type']>([
  'warning',
  'baseline_started',
  'queue_opened',
  'task_started',
  'run_spent',
  'run_ended',
]);
const RESTORE_MS = 200;

/** A backlog whose lock we hold. Only the holder may write its journal, or touch its branches and worktrees. */
export class OpenBacklog extends OpenJob<BacklogState, BacklogFact> implements BacklogFolder {
  readonly id: string;
  readonly dir: string;
  readonly top: string;
  /** Has `change` for each entry, and for anything else that is worth a look. */
  readonly changes = new EventEmitter<{ change: [] }>().setMaxListeners(0);
  readonly #lock: HeldLock;
  readonly #timer: NodeJS.Timeout;

  constructor({ id, dir, top }: BacklogFolder, held: HeldLock) {
    super(dir, readState(dir));
    this.id = id;
    this.dir = dir;
    this.top = top;
    this.#lock = held;
    keepSpareJournal(this);
    this.#timer = setInterval(() => this.#restore(), RESTORE_MS).unref();
  }

  record(fact: BacklogFact): void {
    this.#restore();
    this.append(fact, { flush: !UNFLUSHED.has(fact.type) });
    this.changes.emit('change');
  }

  override close(): void {
    clearInterval(this.#timer);
    try {
      super.close();
      keepSpareJournal(this);
    } finally {
      this.#lock.release();
    }
  }

  protected fold(state: BacklogState | undefined, entry: BacklogEntry): BacklogState {
    return applyEntry(state ?? emptyState(), entry);
  }

  /** Without its lock, a backlog whose folder `git clean` took could be started a second time. */
  #restore(): void {
    try {
      restoreJournal(this);
      this.#lock.restore();
    } catch {
      // The next entry of the journal reports any trouble that matters.
    }
  }
}

/**
 * Takes a backlog's lock, and reads it. The caller must close it.
 * @throws {RouterError} `busy`, if it is running, or being merged or discarded.
 */
export async function lockBacklog(folder: BacklogFolder): Promise<OpenBacklog> {
  const held = await lock(folder.dir, { runId: folder.id, resources: ['backlog'] });
  if ('rival' in held) throw new RouterError('busy', `Backlog ${folder.id} is still running.`);
  try {
    return new OpenBacklog(folder, held);
  } catch (error) {
    held.release();
    throw error;
  }
}

/** `undefined` if another process has the backlog. */
export async function lockIfFree(folder: BacklogFolder): Promise<OpenBacklog | undefined> {
  return lockBacklog(folder).catch((error: unknown) => {
    if (codeOf(error) !== 'busy') throw error;
    return undefined;
  });
}

interface Recorder {
  readonly backlog: OpenBacklog;
  readonly secrets: Secrets;
}

/** Puts the secrets back in text from the journal, and warns of any that is no longer known. */
export function withSecrets<Value>(recorder: Recorder, value: Value): Value {
  return recorder.secrets.restoreAll(value, (warning) => warn(recorder, warning));
}

/** Records a warning, unless this start has given it already. */
export function warn({ backlog, secrets }: Recorder, text: string): void {
  const message = secrets.redact(text);
  if (!backlog.state.session?.warnings.includes(message))
    backlog.record({ type: 'warning', message });
}
