import type { Supervisor } from '@cli-router/engine';
import type { RunFolder } from '@cli-router/store';
import type { Job } from '../prepare/job.js';
import type { Sites } from '../sites/sites.js';
import type { Patience } from '../stage/patience.js';
import type { Ledger } from './ledger.js';
import type { Reporter } from './reporter.js';
import type { Scratch } from './scratch.js';
import type { Queue } from './queue.js';

/** A job that has begun, and what it holds. */
export interface RunBase extends Job {
  readonly folder: RunFolder;
  readonly scratch: Scratch;
  readonly ledger: Ledger;
  readonly reporter: Reporter;
  readonly supervisor: Supervisor;
  /** Aborts when the caller cancels, or when the records can no longer be kept. */
  readonly signal: AbortSignal;
}

export interface Run extends RunBase {
  readonly sites: Sites;
  readonly patience: Patience;
  readonly approvals: Queue;
}
