import type { FailurePatterns, ReportedError, Usage } from '@cli-router/core/internal';
import type { Fact } from './facts.js';
import type { Json } from './json.js';

/** What is known once a process has ended. The texts are the end of each stream, without colour. */
export interface FinalOutput {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
  readonly answer: string | undefined;
  /** The error in the structured output, else the last one in the text. */
  readonly error: ReportedError | undefined;
}

/** The lines on stderr or between events, which are where some CLIs mention their retries. */
export interface Log {
  /** Every line of interest holds one of these, so that a flood of others is never decoded. */
  readonly markers: readonly string[];
  readonly read: (line: string) => readonly Fact[];
}

export function readLog(log: Log | undefined, line: string): readonly Fact[] {
  return log?.markers.some((marker) => line.includes(marker)) ? log.read(line) : [];
}

/** The events in which a CLI streams a text a few letters at a time. */
export interface Pieces {
  /** Every such line holds this, so that no other is decoded. */
  readonly marker: string;
  /** The path of the field that tells one text's pieces from another's. */
  readonly kind: string;
  /** The paths at which a piece may be. */
  readonly texts: readonly string[];
}

/** How one CLI reports. Every function is pure; the reader keeps the state. */
export interface Dialect {
  /** Translates one JSON event of stdout. One that means nothing here gives no facts. */
  readonly readEvent: (event: Json) => readonly Fact[];
  readonly log?: Log;
  readonly pieces?: Pieces;
  /** Corrects `output.error`, for a CLI that hides its error or reports it in a form of its own. */
  readonly finalError?: (output: FinalOutput) => ReportedError | undefined;
  readonly readUsageFile?: (report: Json) => Usage;
  /** Wording that only this CLI uses. What any provider might say is known to the policy. */
  readonly wording?: FailurePatterns;
  /** Lines that it prints whatever the outcome, which are never its error. */
  readonly noise?: RegExp;
  /** Where it prints an error in text mode, if not on stderr. */
  readonly errorStream?: 'stdout';
}
