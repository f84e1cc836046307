import { readdirSync, readFileSync } from 'node:fs';
import { errorCode } from '../errors.js';
import { IS_LINUX, IS_WINDOWS } from '../platform.js';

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
  const columns = ['pid', 'ppid', 'pgid', 'stat', 'command'].flatMap((name) => ['-o', `${name}=`]);
  return ps(PS_WITH_ENVIRONMENT, ...columns).flatMap((line) => {
    const [pid, parent, group, state] = line.split(/\s+/, 4);
    if (state === undefined || state.startsWith('Z')) return [];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), environment: line }];
  });
}

/**
 * Names the process that has `pid` now, or is `undefined` if none is running. The name changes when
 * the pid is reused or the machine restarts, except on Windows, where it is only the pid.
 */
export function processIdentity(pid: number): string | undefined {
  if (!Number.isInteger(pid) || pid <= 0) return undefined;
  if (IS_WINDOWS) return exists(pid) ? String(pid) : undefined;
  if (IS_LINUX) {
    const status = readStatus(pid);
    return status && `${readProc('sys/kernel/random/boot_id').trim()}/${pid}/${status.startTime}`;
  }
  const [line = ''] = ps('-o', 'stat=', '-o', 'lstart=', '-p', String(pid));
  const [state = '', ...started] = line.split(/\s+/);
  return state === '' || state.startsWith('Z') ? undefined : `${pid}/${started.join(' ')}`;
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

interface ProcessStatus {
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
function readStatus(pid: number): ProcessStatus | undefined {
  const stat = readProc(`${pid}/stat`);
  // The second field is the program's name in brackets, and may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const { 0: state, 1: parent, 2: group, 19: startTime } = fields;
  if (startTime === undefined || state === 'Z' || state === 'X') return undefined;
  return { parent: Number(parent), group: Number(group), startTime };
}

/** The pid that the kernel gave out last. */
function newestPid(): number {
  return Number(readProc('loadavg').split(' ')[4]);
}

/** The lines that `ps` prints, on systems with no /proc; none if it cannot be run. */
function ps(...args: string[]): string[] {
  // This module is slow to load, and `status` needs it nowhere else.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { error, stdout } = spawnSync('/bin/ps', args, {
    encoding: 'utf8',
    env: { LC_ALL: 'C', TZ: 'UTC' },
    maxBuffer: Infinity,
  });
  return error ? [] : stdout.split('\n').map((line) => line.trim());
}

/** Lists every process with its environment, which macOS and the BSDs ask for differently. */
export const PS_WITH_ENVIRONMENT = process.platform === 'darwin' ? '-axwwE' : '-axwwe';
