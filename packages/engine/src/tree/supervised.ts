import { IS_WINDOWS } from '../platform.js';
import type { Environment } from '../types.js';
import { MARKER_PREFIX } from './marker.js';
import { listProcesses } from './process-table.js';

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
