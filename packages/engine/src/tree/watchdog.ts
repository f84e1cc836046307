import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';
import { IS_WINDOWS, SYSTEM_PATH } from '../platform.js';
import { createMarker, fateText } from './marker.js';
import { WATCHDOG_SCRIPT } from './watchdog-script.js';

/** A shell in a session of its own, which ends a supervisor's processes if the router dies. */
export interface Watchdog {
  /** Call before each spawn: from then on the child's marker finds it, even with its pid untold. */
  ensureRunning(): void;
  /** Covers a process that drops its environment. Returns the function that forgets the group. */
  watch(group: number): () => void;
  release(): void;
}

export function createWatchdog(supervisorId: string): Watchdog {
  const groups = new Set<number>();
  let input: Writable | undefined;

  const report = (): void => {
    input?.write(`${[...groups].join(' ')}\n`);
  };

  return {
    ensureRunning() {
      // On Windows, Node puts its children in a job object that ends them when it dies.
      if (IS_WINDOWS || input?.writable) return;
      input = startShell(supervisorId);
      report();
    },
    watch(group) {
      groups.add(group);
      report();
      return () => {
        groups.delete(group);
        report();
      };
    },
    release() {
      input?.destroy();
      input = undefined;
    },
  };
}

function startShell(supervisorId: string): Writable | undefined {
  // It carries no outer router's marker, so it survives to clean up after a nested one.
  const { name, value } = createMarker(supervisorId, 'finishes', 0);
  // Its command line must not name the router, or `pkill -f cli-router` would end the two together.
  // The marker is an argument too, because macOS hides the environment of its own programs.
  const shell = spawn('/bin/sh', ['-c', WATCHDOG_SCRIPT, 'agent-watchdog', `${name}=${value}`], {
    cwd: '/',
    env: { PATH: SYSTEM_PATH, [name]: value },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Losing the watchdog is no reason to fail a run; the next process starts another.
  shell.on('error', () => undefined).unref();
  if (shell.pid === undefined) return undefined;

  shell.stdin.on('error', () => undefined).write(`${fateText(supervisorId, 'ends')}\n`);
  return shell.stdin;
}
