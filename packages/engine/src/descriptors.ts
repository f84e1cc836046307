import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { errorCode } from './errors.js';

/** What starting a process takes at its peak, and what it takes to find and end its tree. */
const TO_START = 12;
/** What a running process holds: its pipes, its files, and the caller's own hold on those. */
const PER_PROCESS = 10;

export function isOutOfDescriptors(error: unknown): boolean {
  return errorCode(error) === 'EMFILE' || errorCode(error) === 'ENFILE';
}

/** Whether one more process can start, and still leave the caller enough to record its result. */
export function hasRoomToStart(): boolean {
  return spareDescriptors(TO_START) === TO_START;
}

/** How many of `wanted` processes can run at once within the limit on open files; at least 1. */
export function mostProcessesAtOnce(wanted: number): number {
  if (wanted <= 1) return 1;
  const spare = spareDescriptors(TO_START + wanted * PER_PROCESS);
  return Math.max(1, Math.floor((spare - TO_START) / PER_PROCESS));
}

/** Node does not tell the limit, so this opens files until it has `most` or is refused. */
function spareDescriptors(most: number): number {
  const opened: number[] = [];
  try {
    while (opened.length < most) opened.push(openSync(devNull, 'r'));
    return most;
  } catch (error) {
    return isOutOfDescriptors(error) ? opened.length : most;
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}
