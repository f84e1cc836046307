import type { Uses } from '../context/context.js';
import type { StageContext } from '../stage/context.js';

/** A run whose opening is recorded. */
export interface OpenRun extends StageContext, Uses<'command' | 'jobs' | 'supervisor'> {
  readonly resumed: boolean;
  /** Errors that are no stage's failure, the first of which stops the run. */
  readonly faults: readonly unknown[];
  readonly onFault: (error: unknown) => void;
  /** The seconds since it was opened. */
  readonly elapsed: () => number;
}
