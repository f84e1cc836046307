import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses } from './process-table.js';

/** How long a process has to answer SIGTERM before it gets SIGKILL. */
export const GRACE_SECONDS = 3;
/** A process that is stuck in the kernel outlasts even SIGKILL, and must not hang the run. */
const GIVE_UP_SECONDS = GRACE_SECONDS + 2;
const LONGEST_POLL_MS = 50;

/** Ends the `known` groups, those of all processes marked with `text`, and their children's. */
export async function endGroups(text: string, known: readonly number[] = []): Promise<void> {
  const started = performance.now();
  const asked = new Set<number>();
  let groups = liveGroups(text, known);

  for (let pause = 2; groups.length > 0; pause = Math.min(pause * 2, LONGEST_POLL_MS)) {
    const seconds = (performance.now() - started) / 1000;
    for (const group of groups) {
      if (seconds >= GRACE_SECONDS) {
        signalGroup(group, 'SIGKILL');
      } else if (!asked.has(group)) {
        // Once only: some tools take a second SIGTERM as an order to skip their clean-up.
        asked.add(group);
        signalGroup(group, 'SIGTERM');
        signalGroup(group, 'SIGCONT');
      }
    }
    if (seconds >= GIVE_UP_SECONDS) return;
    await sleep(pause);
    groups = liveGroups(text, groups);
  }
}

/** Whether the group took the signal. */
export function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

function liveGroups(text: string, known: readonly number[]): number[] {
  const table = listProcesses();
  const own = table.find(({ pid }) => pid === process.pid);
  // A table that lacks this process is not to be trusted. Signals can tell too, but count zombies.
  if (!own) return known.filter((group) => signalGroup(group, 0));

  const found = new Set(
    table.filter(({ group, environment }) => known.includes(group) || environment.includes(text)),
  );
  // A child may have left the group and lost the marker. The loop also visits what it adds.
  for (const { pid } of found) {
    for (const child of table) if (child.parent === pid && child !== own) found.add(child);
  }
  const groups = [...found].map(({ group }) => group);
  // To `kill`, groups 0 and 1 mean "my own" and "everyone".
  return [...new Set(groups)].filter((group) => group > 1 && group !== own.group);
}
