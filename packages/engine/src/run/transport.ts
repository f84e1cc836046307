import type { ChildProcess, StdioOptions } from 'node:child_process';
import type { StreamName } from './output.js';

export type OnData = (name: StreamName, chunk: Buffer) => void;

/** How bytes get to and from one process. */
export interface Transport {
  readonly stdio: StdioOptions;
  connect(child: ChildProcess, onData: OnData): void;
  /** Waits briefly after the exit, for output that a helper such as `tee` is still passing on. */
  linger(): Promise<void>;
  /** Delivers what has been written so far, without waiting for more, and closes the descriptors. */
  close(): Promise<void>;
}
