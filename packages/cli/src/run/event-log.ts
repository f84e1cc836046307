import fs from 'node:fs';
import { messageOf, resolvePath, RouterError, type Place } from '@cli-router/core';
import type { RunEvent } from '@cli-router/workflow';
import { escapeControls, streamOf } from '../output/print.js';

export interface EventLog {
  /** Its absolute path, unless it is stdout. */
  readonly file: string | undefined;
  readonly write: (event: RunEvent) => void;
}

/** Opens the target of `--events`. A file is appended to, and each line is there at once. */
export function openEventLog(
  target: string,
  place: Place,
  warn: (message: string) => void,
): EventLog {
  const line = (event: RunEvent): string => `${escapeControls(JSON.stringify(event))}\n`;
  if (target === '-')
    return { file: undefined, write: (event) => void streamOf('stdout').write(line(event)) };

  const file = resolvePath(target, place);
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'a', 0o600);
  } catch (cause) {
    throw new RouterError('usage', `Cannot write events to ${target}: ${messageOf(cause)}`, {
      cause,
    });
  }
  const write = (event: RunEvent): void => {
    try {
      if (descriptor !== undefined) fs.writeFileSync(descriptor, line(event));
    } catch (error) {
      // Whoever was watching has gone; the run itself is sound.
      descriptor = undefined;
      warn(`no more events are written to ${target}: ${messageOf(error)}`);
    }
  };
  return { file, write };
}
