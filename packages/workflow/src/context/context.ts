import type { Supervisor } from '@cli-router/engine/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { PreparedRun } from '../prepare/prepared-run.js';
import type { RunJournal } from '../records/run-journal.js';
import type { Scratch } from '../records/scratch.js';
import type { Spending } from './spending.js';

interface RunContext extends PreparedRun {
  readonly folder: RunFolder;
  readonly scratch: Scratch;
  readonly journal: RunJournal;
  readonly spending: Spending;
  readonly supervisor: Supervisor;
  /** Aborts when the caller cancels, or when the records can no longer be kept. */
  readonly signal: AbortSignal;
}

/** The parts of an open run that a function uses. */
export type Uses<Part extends keyof RunContext> = Pick<RunContext, Part>;
