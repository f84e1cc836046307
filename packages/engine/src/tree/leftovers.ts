import { setTimeout as sleep } from 'node:timers/promises';
import { IS_WINDOWS } from '../platform.js';
import { endGroups } from './end-groups.js';
import { fateText } from './marker.js';
import { listProcesses } from './process-table.js';

const PATIENCE_MS = 30_000;
const POLL_MS = 25;

/**
 * Resolves once nothing that a dead router's supervisor started is running. Its agents are ended
 * now; its `runsToEnd` processes, and its watchdog, get 30 s to finish first.
 */
export async function awaitLeftovers(supervisorId: string): Promise<void> {
  if (IS_WINDOWS) return;
  await endGroups(fateText(supervisorId, 'ends'));

  const finishing = fateText(supervisorId, 'finishes');
  const deadline = performance.now() + PATIENCE_MS;
  while (listProcesses().some(({ environment }) => environment.includes(finishing))) {
    if (performance.now() > deadline) return endGroups(finishing);
    await sleep(POLL_MS);
  }
}
