import { execFile, type ChildProcess } from 'node:child_process';
import { systemProgram } from '../environment/windows-command.js';
import { IS_WINDOWS } from '../platform.js';
import type { Environment } from '../types.js';
import { endGroups, signalGroup } from './end-groups.js';
import { listProcessesAfter } from './process-table.js';

/** No machine goes through all of its pids in this time. */
const BRIEF_SECONDS = 1;

export interface Tree {
  readonly child: ChildProcess;
  /** The child's pid, which is also its process group. */
  readonly pid: number;
  /** The marker to look for in the environments of other processes. */
  readonly text: string;
}

/** Ends a running process and everything that it started. */
export async function endTree({ child, pid, text }: Tree, env: Environment): Promise<void> {
  await (IS_WINDOWS ? taskkill(pid, env) : endGroups(text, [pid]));
  // Does nothing once the child has exited.
  child.kill('SIGKILL');
}

/** Ends what a process that has exited after `seconds` left running. */
export async function endRemains({ pid, text }: Tree, seconds: number): Promise<void> {
  // taskkill finds a tree from its root, whose pid may by now be another program's.
  if (IS_WINDOWS) return;
  // Reading the whole process table costs more than running a short command.
  const leftNothing =
    seconds < BRIEF_SECONDS &&
    !signalGroup(pid, 0) &&
    !listProcessesAfter(pid).some(({ environment }) => environment.includes(text));
  if (!leftNothing) await endGroups(text, [pid]);
}

function taskkill(pid: number, env: Environment): Promise<void> {
  const program = systemProgram('taskkill.exe', env);
  return new Promise((resolve) => {
    execFile(program, ['/pid', String(pid), '/T', '/F'], { windowsHide: true }, () => resolve());
  });
}
