import { closeSync, openSync, writeFileSync } from 'node:fs';
import { isOutOfDescriptors } from '../descriptors.js';
import { errorMessage } from '../errors.js';
import { NO_REDACTION } from '../redact/redactor.js';
import type { ProcessRequest } from '../types.js';
import { OUT_OF_DESCRIPTORS, type StopCause } from './ending.js';

export type StreamName = 'stdout' | 'stderr';

/** Takes one of a process's streams through the redactor to its file and the listener. */
export interface Output {
  /** How many bytes have come out of the redactor. */
  readonly bytes: number;
  write(chunk: Buffer): void;
  close(): void;
}

/** Nothing here throws: from a stream's event that would crash the router and skip the clean-up. */
export interface OutputFaults {
  onWriteFailure(cause: StopCause): void;
  onListenerError(error: unknown): void;
}

export function openOutput(
  name: StreamName,
  request: ProcessRequest,
  faults: OutputFaults,
): Output {
  const filter = (request.redactor ?? NO_REDACTION).stream();
  const file = openFile(request.files?.[name], faults);
  const fileFilter = name === 'stdout' ? request.stdoutFileFilter : undefined;
  let listener = request.onOutput;
  let bytes = 0;

  const deliver = (chunk: Buffer): void => {
    if (chunk.length === 0) return;
    bytes += chunk.length;
    file?.append(fileFilter?.push(chunk) ?? chunk);
    try {
      listener?.(name, chunk);
    } catch (error) {
      listener = undefined;
      faults.onListenerError(error);
    }
  };

  return {
    get bytes() {
      return bytes;
    },
    write: (chunk) => deliver(filter.push(chunk)),
    close() {
      deliver(filter.end());
      if (fileFilter) file?.append(fileFilter.end());
      file?.close();
    },
  };
}

/** Writes are synchronous: nothing queues in memory, and nothing is lost if the router dies. */
function openFile(
  path: string | undefined,
  faults: OutputFaults,
): { append(chunk: Buffer): void; close(): void } | undefined {
  if (path === undefined) return undefined;
  let failed = false;
  const attempt = <T>(action: () => T): T | undefined => {
    try {
      return action();
    } catch (error) {
      failed = true;
      const detail = `Cannot write ${path}: ${errorMessage(error)}`;
      faults.onWriteFailure(
        isOutOfDescriptors(error) ? OUT_OF_DESCRIPTORS : { ending: 'write_failed', detail },
      );
      return undefined;
    }
  };

  const descriptor = attempt(() => openSync(path, 'a', 0o600));
  if (descriptor === undefined) return undefined;
  return {
    append(chunk) {
      // A later write might succeed, and hide the gap.
      if (!failed) attempt(() => writeFileSync(descriptor, chunk));
    },
    close: () => attempt(() => closeSync(descriptor)),
  };
}
