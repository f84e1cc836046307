import { readdirSync } from 'node:fs';
import { IS_LINUX } from '../platform.js';
import { newestPid, readProc, readStatus } from './proc.js';
import { ps, PS_WITH_ENVIRONMENT } from './ps.js';

export interface LiveProcess {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly environment: string;
}

/** Every process that is not a zombie. */
export function listProcesses(): LiveProcess[] {
  return IS_LINUX ? allPids().flatMap(inspect) : listWithPs();
}

/**
 * The processes started after `pid`, which must be too young for pids to have come full circle.
 * Nearly free on Linux; elsewhere there is no cheap way to tell, and the list is empty.
 */
export function listProcessesAfter(pid: number): LiveProcess[] {
  if (!IS_LINUX) return [];
  const newest = newestPid();
  if (newest === pid) return [];
  const candidates = newest > pid ? allPids().filter((it) => it > pid && it <= newest) : allPids();
  return candidates.flatMap(inspect);
}

/** None where /proc is not mounted, or no descriptor is left to read it with. */
function allPids(): number[] {
  try {
    return readdirSync('/proc').map(Number).filter(Number.isInteger);
  } catch {
    return [];
  }
}

function inspect(pid: number): LiveProcess[] {
  const status = readStatus(pid);
  return status ? [{ pid, ...status, environment: readProc(`${pid}/environ`) }] : [];
}

function listWithPs(): LiveProcess[] {
  const columns = ['pid=', 'ppid=', 'pgid=', 'stat=', 'command='].flatMap((column) => [
    '-o',
    column,
  ]);
  return ps(PS_WITH_ENVIRONMENT, ...columns).flatMap((line) => {
    const [pid, parent, group, state] = line.split(/\s+/, 4);
    if (state === undefined || state.startsWith('Z')) return [];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), environment: line }];
  });
}
