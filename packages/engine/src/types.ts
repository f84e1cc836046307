import type { Readable } from 'node:stream';
import type { Confinement } from './sandbox/sandbox.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The folder and the variables by which a program is found. */
export type Lookup = Pick<ProcessRequest, 'cwd' | 'env'>;

export interface Redactor {
  /** Replaces each secret in `text` with `[REDACTED:<NAME>]`. */
  redact(text: string): string;
  /** A filter for one stream of bytes, which holds back what may be the start of a secret. */
  stream(): { push(chunk: Buffer): Buffer; end(): Buffer };
}

export interface ProcessRequest {
  readonly command: readonly string[];
  readonly cwd: string;
  /** The whole environment; a variable that is `undefined` is left out. */
  readonly env: Environment;
  /**
   * `data` is written to stdin, which is then closed. A stream is passed on as it comes, until it
   * ends, so that the caller can reply to what the process prints.
   */
  readonly stdin: 'inherit' | 'closed' | { readonly data: string | Buffer | Readable };
  readonly timeoutSeconds?: number | undefined;
  /** Ends a process that has printed nothing for this long. */
  readonly idleTimeoutSeconds?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Files to which the redacted output is appended as it comes; the two may be the same. */
  readonly files?: { readonly stdout: string; readonly stderr: string } | undefined;
  readonly redactor?: Redactor | undefined;
  /** Has the last word on what goes to stdout's file. The listener does not wait for it. */
  readonly stdoutFileFilter?: ReturnType<Redactor['stream']> | undefined;
  /** Gets the redacted output as it comes. The chunk is the listener's to keep. */
  readonly onOutput?: ((stream: 'stdout' | 'stderr', chunk: Buffer) => void) | undefined;
  /** Called before the process is told to stop. What it prints from then on may be a reply to that. */
  readonly onStop?: (() => void) | undefined;
  /**
   * For short commands that do harm when cut in half, such as a git checkout: if the router is
   * killed, the process is left to finish. A timeout or `signal` still ends it. Its output is
   * delivered when it exits, so it takes no `idleTimeoutSeconds`.
   */
  readonly runsToEnd?: boolean | undefined;
  /**
   * For a program such as git, which keeps its environment and leaves nothing outside its group.
   * Looking for what it may have hidden would cost as much as running it.
   */
  readonly isTame?: boolean | undefined;
  /** Without it, the process can do all that the caller can. */
  readonly confinement?: Confinement | undefined;
}

/** Why the process is over. The first cause wins. */
export type ProcessEnding =
  | 'exited'
  | 'timed_out'
  | 'idle'
  | 'aborted'
  /** The process's output could not be written, as on a full disk. */
  | 'write_failed'
  | 'not_found'
  | 'not_runnable'
  | 'bad_cwd'
  /** The sandbox could not be set up, or could not start the command. */
  | 'sandbox_failed'
  | 'argument_too_long'
  /** A NUL byte, or on Windows a line break for a `.cmd` shim. */
  | 'bad_argument'
  /** Too many files are open. Nothing was started, so the request can be made again. */
  | 'out_of_descriptors';

export interface ProcessResult {
  readonly ending: ProcessEnding;
  /**
   * For `exited`, the process's own code or 128 + signal. Otherwise 124 for a timeout, 143 when
   * aborted, 127 not found, 126 not runnable, and 2 for the rest.
   */
  readonly exitCode: number;
  /** Says what happened, for every ending but `exited`. */
  readonly detail: string | undefined;
  readonly seconds: number;
  readonly stdoutBytes: number;
  readonly stderrBytes: number;
}

export interface CapturedResult extends ProcessResult {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

/** Starts processes, and sees to it that none outlives the router. */
export interface Supervisor {
  /** Marks this supervisor's processes; see `awaitLeftovers`. */
  readonly id: string;
  /** Resolves once the process and everything that it started are gone. A failure is a result. */
  run(request: ProcessRequest): Promise<ProcessResult>;
  /** Like `run`, and keeps the output in memory. For short answers only. */
  capture(request: Omit<ProcessRequest, 'files' | 'onOutput'>): Promise<CapturedResult>;
  /** Releases the watchdog. Call it once nothing is running. */
  close(): void;
}
