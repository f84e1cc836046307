import fs from 'node:fs';
import { escapeControls, messageOf, RouterError } from '@cli-router/core/internal';
import type { RunEvent } from '../state/events.js';

export function eventLine(event: RunEvent): string {
  return `${escapeControls(JSON.stringify(event))}\n`;
}

/** Returns the function that appends an event to `file`, where it is at once. */
export function openEventFile(
  file: string,
  warn: (message: string) => void,
  name = file,
): (event: RunEvent) => void {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'a', 0o600);
  } catch (cause) {
    const message = `Cannot write events to ${name}: ${messageOf(cause)}`;
    throw new RouterError('usage', message, { cause });
  }
  return (event) => {
    try {
      if (descriptor !== undefined) fs.writeFileSync(descriptor, eventLine(event));
    } catch (error) {
      // Whoever was watching has gone; the run itself is sound.
      descriptor = undefined;
      warn(`no more events are written to ${name}: ${messageOf(error)}`);
    }
  };
}
