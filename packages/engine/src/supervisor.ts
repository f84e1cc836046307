import { windowsCommand } from './environment/windows-command.js';
import { IS_WINDOWS } from './platform.js';
import { FifoPool } from './run/fifos.js';
import { runProcess } from './run/run-process.js';
import { createMarker } from './tree/marker.js';
import { Watchdog } from './tree/watchdog.js';
import type { ProcessRequest, ProcessResult, Supervisor } from './types.js';

/** A backlog has a supervisor for each task's run, and they all use the same pipes. */
const fifos = new FifoPool();

export function createSupervisor(): Supervisor {
  const id = createId();
  const watchdog = new Watchdog(id);
  const leaveFifos = fifos.join(id);
  let serial = 0;

  const run = (request: ProcessRequest): Promise<ProcessResult> => {
    serial += 1;
    const marker = createMarker(id, request.runsToEnd ? 'finishes' : 'ends', serial);
    const command = IS_WINDOWS ? windowsCommand(request.command, request) : request.command;
    return runProcess({ ...request, command }, { marker, watchdog, fifos });
  };

  return {
    id,
    run,
    async capture(request) {
      const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
      const result = await run({ ...request, onOutput: (name, chunk) => chunks[name].push(chunk) });
      return {
        ...result,
        stdout: Buffer.concat(chunks.stdout),
        stderr: Buffer.concat(chunks.stderr),
      };
    },
    close() {
      watchdog.release();
      leaveFifos();
    },
  };
}

/** The id is unique but not secret, which spares every run the cost of loading `node:crypto`. */
function createId(): string {
  const parts = [Date.now(), process.pid, Math.floor(Math.random() * 2 ** 48)];
  return parts.map((part) => part.toString(36).toUpperCase()).join('_');
}
