import { resolvePath, type Place } from '@cli-router/core/internal';
import { eventLine, openEventFile, type RunEvent } from '@cli-router/workflow/internal';
import { streamOf } from '../output/print.js';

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
  if (target === '-')
    return { file: undefined, write: (event) => void streamOf('stdout').write(eventLine(event)) };
  const file = resolvePath(target, place);
  return { file, write: openEventFile(file, warn, target) };
}
