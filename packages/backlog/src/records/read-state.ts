import fs from 'node:fs';
import { journalPath, scanJournal } from '@cli-router/store/internal';
import { applyEntry, type BacklogFact } from '../state/fold.js';
import { copyState, emptyState, type BacklogState } from '../state/state.js';

interface Fold {
  /** The lines that `state` was made of. */
  readonly bytes: Buffer;
  readonly state: BacklogState;
}

/** One request reads a backlog several times, and a page asks every second. */
const folds = new Map<string, Fold>();

/**
 * The state of the backlog in `dir`, which the caller may change. Only new entries are folded, as
 * long as the journal begins with the same bytes.
 * @throws {RouterError} if the journal is damaged.
 */
export function readState(dir: string): BacklogState {
  const bytes = bytesOf(journalPath(dir));
  const last = folds.get(dir);
  const known = last?.bytes.equals(bytes.subarray(0, last.bytes.length)) ? last : undefined;
  folds.delete(dir);
  let state = known?.state ?? emptyState();
  const end = scanJournal<BacklogFact>(dir, known?.bytes.length ?? 0, (entry) => {
    state = applyEntry(state, entry);
  });
  if (end <= bytes.length) folds.set(dir, { bytes: bytes.subarray(0, end), state });
  return copyState(state);
}

function bytesOf(file: string): Buffer {
  try {
    return fs.readFileSync(file);
  } catch {
    // `scanJournal` says what is wrong.
    return Buffer.alloc(0);
  }
}
