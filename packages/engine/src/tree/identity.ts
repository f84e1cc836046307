import { errorCode } from '../errors.js';
import { IS_LINUX, IS_WINDOWS } from '../platform.js';
import { readProc, readStatus } from './proc.js';
import { ps } from './ps.js';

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
