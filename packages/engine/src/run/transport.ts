import type { ChildProcess, StdioOptions } from 'node:child_process';
import type { StreamName } from './output.js';

export type OnData = (name: StreamName, chunk: Buffer) => void;

/** How bytes get to and from one process. */
export interface Transport {
  readonly stdio: StdioOptions;
  connect(child: ChildProcess, onData: OnData): void;
  /** After the exit: gives output that is still on its way through a helper time to arrive. */
  linger(): Promise<void>;
  /** Delivers what has been written so far, without waiting for more, and lets go. */
  close(): Promise<void>;
}
