import { readFileSync } from 'node:fs';

export interface ProcessStatus {
  readonly parent: number;
  readonly group: number;
  /** In clock ticks since boot. */
  readonly startTime: string;
}

/** A file of Linux's /proc; empty if its process has gone or is another user's. */
export function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** `undefined` for a process that has ended, whether or not its parent has collected it. */
export function readStatus(pid: number): ProcessStatus | undefined {
  const stat = readProc(`${pid}/stat`);
  // The second field is the program's name in brackets, and may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const { 0: state, 1: parent, 2: group, 19: startTime } = fields;
  if (startTime === undefined || state === 'Z' || state === 'X') return undefined;
  return { parent: Number(parent), group: Number(group), startTime };
}

/** The pid that the kernel gave out last. */
export function newestPid(): number {
  return Number(readProc('loadavg').split(' ')[4]);
}
