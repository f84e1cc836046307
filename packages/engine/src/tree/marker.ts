import { IS_WINDOWS } from '../platform.js';
import type { Environment } from '../types.js';
import { listProcesses } from './process-table.js';

/**
 * Every process gets a variable that its descendants inherit, which finds them after they have left
 * its group. The supervisor's id is in the name, so the markers of nested routers add up.
 */
export interface Marker {
  readonly name: string;
  readonly value: string;
}

const MARKER_PREFIX = 'CLI_ROUTER_PROCESS_';

/** What becomes of a process when its router dies. */
export type WhenRouterDies = 'ends' | 'finishes';

export function createMarker(
  supervisorId: string,
  whenRouterDies: WhenRouterDies,
  serial: number,
): Marker {
  return { name: variableName(supervisorId), value: `${whenRouterDies}.${serial}.` };
}

/** The text in the environment of one process and its descendants. */
export function markerText({ name, value }: Marker): string {
  return `${name}=${value}`;
}

/** The text in the environment of all of a supervisor's processes that end with the router, or that finish. */
export function sharedMarkerText(supervisorId: string, whenRouterDies: WhenRouterDies): string {
  return `${variableName(supervisorId)}=${whenRouterDies}.`;
}

function variableName(supervisorId: string): string {
  return MARKER_PREFIX + supervisorId;
}

/**
 * Whether this process descends from one that a supervisor started. Its ancestors are asked too,
 * except on Windows, since a program in between may have passed on no environment.
 */
export function isSupervised(env: Environment): boolean {
  if (Object.keys(env).some((name) => name.startsWith(MARKER_PREFIX))) return true;
  if (IS_WINDOWS) return false;
  const table = new Map(listProcesses().map((entry) => [entry.pid, entry]));
  for (let entry = table.get(process.ppid); entry; entry = table.get(entry.parent)) {
    if (entry.environment.includes(MARKER_PREFIX)) return true;
    // On macOS, process 0 is its own parent.
    table.delete(entry.pid);
  }
  return false;
}
