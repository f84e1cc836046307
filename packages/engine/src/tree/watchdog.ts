import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';
import { IS_LINUX, IS_WINDOWS, SYSTEM_PATH } from '../platform.js';
import { GRACE_SECONDS } from './end-tree.js';
import { createMarker, sharedMarkerText } from './marker.js';
import { PS_WITH_ENVIRONMENT } from './process-table.js';

/** A shell in a session of its own, which ends a supervisor's processes if the router dies. */
export class Watchdog {
  readonly #groups = new Set<number>();
  #input: Writable | undefined;

  constructor(private readonly supervisorId: string) {}

  /** Call this before each spawn, so that the child is found by its marker if the router dies at once. */
  ensureRunning(): void {
    // On Windows, Node puts its children in a job object that ends them when it dies.
    if (IS_WINDOWS || this.#input?.writable) return;
    this.#input = startShell(this.supervisorId);
    this.#report();
  }

  /** Covers a process that drops its environment. Returns the function that forgets the group. */
  watch(group: number): () => void {
    this.#groups.add(group);
    this.#report();
    return () => {
      this.#groups.delete(group);
      this.#report();
    };
  }

  release(): void {
    this.#input?.destroy();
    this.#input = undefined;
  }

  #report(): void {
    this.#input?.write(`${[...this.#groups].join(' ')}\n`);
  }
}

function startShell(supervisorId: string): Writable | undefined {
  // The shell carries no outer router's marker, so it survives to clean up after a nested one.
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

  shell.stdin.on('error', () => undefined).write(`${sharedMarkerText(supervisorId, 'ends')}\n`);
  return shell.stdin;
}

// Some builds of busybox's grep stop at the first NUL without -z, and the others have no -z.
const MARKED_GROUPS_FROM_PROC = `
  for file in $(for z in z ''; do grep -lsF$z "$text" /proc/[0-9]*/environ; done); do
    read -r stat <"\${file%environ}stat" && set -- \${stat##*) } && echo "$3"
  done`;

const MARKED_GROUPS_FROM_PS = `
  ps ${PS_WITH_ENVIRONMENT} -o pgid= -o command= | while read -r group rest; do
    case $rest in *"$text"*) echo "$group" ;; esac
  done`;

/**
 * `endGroups` for when Node is gone. The first line of input is the marker's text, and each later
 * one lists the groups that are running. The input ends when the router does, however it dies.
 *
 * It takes two empty rounds to stop, because a process shows no environment while it is in `exec`.
 * `kill -SIGNAL -GROUP` is the one spelling that dash, bash and busybox all report truly.
 */
export const WATCHDOG_SCRIPT = `
read -r text || exit
while read -r line; do groups=$line; done

marked_groups() {${IS_LINUX ? MARKED_GROUPS_FROM_PROC : MARKED_GROUPS_FROM_PS}
}

sleep ${GRACE_SECONDS} & grace=$!
empty_rounds=0 forced_rounds=0
while [ $empty_rounds -lt 2 ] && [ $forced_rounds -lt 10 ]; do
  [ "$grace" ] && kill -0 $grace || grace= forced_rounds=$((forced_rounds + 1))
  alive=
  for group in $groups $(marked_groups); do
    [ "$group" -gt 1 ] || continue
    case "$alive " in *" $group "*) continue ;; esac
    case "$asked " in *" $group "*) signal=0 ;; *) signal=TERM asked="$asked $group" ;; esac
    [ "$grace" ] || signal=KILL
    kill -$signal "-$group" && alive="$alive $group"
  done
  groups=$alive
  if [ "$alive" ]; then empty_rounds=0; else empty_rounds=$((empty_rounds + 1)); fi
  [ $empty_rounds -eq 2 ] || sleep 0.05
done
[ "$grace" ] && kill $grace
`;
