import { spawn } from 'node:child_process';
import type { Place } from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';

/** Each keeps the machine awake for as long as the command after it runs. */
const KEEPERS = [
  ['caffeinate', '-i'],
  ['systemd-inhibit', '--what=idle:sleep', '--who=CLI-Router', '--why=Agents are at work'],
] as const;

/** Ends when its input does, which is when this process does, however it dies. */
const UNTIL_WE_END = ['/bin/sh', '-c', 'read -r line'];

/** Keeps the machine from sleeping while this process lives, where the system has a way. */
export function keepAwake(place: Place): void {
  for (const [name, ...flags] of KEEPERS) {
    const program = findProgram(name, place);
    if (program === undefined) continue;
    const keeper = spawn(program, [...flags, ...UNTIL_WE_END], {
      cwd: '/',
      env: place.env,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    keeper.on('error', () => undefined).unref();
    return;
  }
}
