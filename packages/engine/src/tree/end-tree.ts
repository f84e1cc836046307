import { execFile, type ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemProgram } from '../environment/windows-command.js';
import { IS_WINDOWS } from '../platform.js';
import type { Environment } from '../types.js';
import { sharedMarkerText } from './marker.js';
import { listProcesses, listProcessesAfter } from './process-table.js';

/** No machine reuses a pid within this time. */
const BRIEF_SECONDS = 1;

export interface ProcessTree {
  readonly child: ChildProcess;
  /** The child's pid, which is also its process group. */
  readonly pid: number;
  /** The marker to look for in the environments of other processes. */
  readonly markerText: string;
}

/** Ends a running process and everything that it started. */
export async function endTree(tree: ProcessTree, env: Environment): Promise<void> {
  await (IS_WINDOWS ? taskkill(tree.pid, env) : endGroups(tree.markerText, [tree.pid]));
  // This does nothing once the child has exited.
  tree.child.kill('SIGKILL');
}

/** Ends what a process that has exited after `seconds` left running. */
export async function endSurvivors(
  { pid, markerText }: ProcessTree,
  seconds: number,
): Promise<void> {
  // taskkill finds a tree from its root, whose pid may by now be another program's.
  if (IS_WINDOWS) return;
  // Reading the whole process table costs more than running a short command.
  const leftNothing =
    seconds < BRIEF_SECONDS &&
    !isGroupAlive({ pid }) &&
    !listProcessesAfter(pid).some(({ environment }) => environment.includes(markerText));
  if (!leftNothing) await endGroups(markerText, [pid]);
}

export function isGroupAlive({ pid }: Pick<ProcessTree, 'pid'>): boolean {
  return !IS_WINDOWS && signalGroup(pid, 0);
}

function taskkill(pid: number, env: Environment): Promise<void> {
  const program = systemProgram('taskkill.exe', env);
  return new Promise((resolve) => {
    execFile(program, ['/pid', String(pid), '/T', '/F'], { windowsHide: true }, () => resolve());
  });
}

const LONGEST_WAIT_MS = 30_000;
const POLL_MS = 25;

/**
 * Resolves once nothing that a dead router's supervisor started is running. Its agents are ended
 * now; its `runsToEnd` processes, and its watchdog, get 30 s to finish first.
 */
export async function awaitLeftovers(supervisorId: string): Promise<void> {
  if (IS_WINDOWS) return;
  await endGroups(sharedMarkerText(supervisorId, 'ends'));

  const finishing = sharedMarkerText(supervisorId, 'finishes');
  const deadline = performance.now() + LONGEST_WAIT_MS;
  while (listProcesses().some(({ environment }) => environment.includes(finishing))) {
    if (performance.now() > deadline) return endGroups(finishing);
    await sleep(POLL_MS);
  }
}

/** How long a process has to answer SIGTERM before it gets SIGKILL. */
export const GRACE_SECONDS = 3;
/** A process that is stuck in the kernel outlasts even SIGKILL, and must not hang the run. */
const GIVE_UP_SECONDS = GRACE_SECONDS + 2;
const LONGEST_POLL_MS = 50;

/** Ends the `known` groups, those of all processes marked with `markerText`, and their children's. */
async function endGroups(markerText: string, known: readonly number[] = []): Promise<void> {
  const started = performance.now();
  const asked = new Set<number>();
  let groups = liveGroups(markerText, known);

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
    groups = liveGroups(markerText, groups);
  }
}

/** Whether the group took the signal. */
function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

function liveGroups(markerText: string, known: readonly number[]): number[] {
  const table = listProcesses();
  const own = table.find(({ pid }) => pid === process.pid);
  // A table that lacks this process is not to be trusted. Signals can tell too, but count zombies.
  if (!own) return known.filter((group) => signalGroup(group, 0));

  const found = new Set(
    table.filter(
      ({ group, environment }) => known.includes(group) || environment.includes(markerText),
    ),
  );
  // A child may have left the group and lost the marker. The loop also visits what it adds.
  for (const { pid } of found) {
    for (const child of table) if (child.parent === pid && child !== own) found.add(child);
  }
  const groups = [...found].map(({ group }) => group);
  // To `kill`, groups 0 and 1 mean "my own" and "everyone".
  return [...new Set(groups)].filter((group) => group > 1 && group !== own.group);
}
