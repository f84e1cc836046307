import { spawn } from 'node:child_process';
import { oneLine, type Place } from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';

const REASON = ['--who=CLI-Router', '--why=Agents are at work'];

/** Each keeps the machine awake for as long as the command after it runs. They are tried in order. */
const KEEPERS = [
  ['caffeinate', '-i'],
  ['systemd-inhibit', '--what=idle:sleep', ...REASON],
  // logind lets a login over SSH block the sleep of an idle machine, and no other.
  ['systemd-inhibit', '--what=idle', ...REASON],
] as const;

/** Says that it has begun, and ends when its input does: when this process ends, however it dies. */
const UNTIL_WE_END = ['/bin/sh', '-c', 'echo; read -r line'];
const ANSWER_MS = 2000;

/**
 * Keeps the machine from sleeping while this process lives, where the system has a way.
 * Resolves with a warning if the system refuses.
 */
export async function keepAwake(place: Place): Promise<string | undefined> {
  let warning: string | undefined;
  for (const [name, ...flags] of KEEPERS) {
    const program = findProgram(name, place);
    if (program === undefined) continue;
    const refusal = await startKeeper(program, flags, place);
    if (refusal === undefined) return undefined;
    warning = `the machine may go to sleep, as ${name} failed: ${oneLine(refusal, 200)}`;
  }
  return warning;
}

/** Resolves with what the keeper printed if it ends at once. One that is slow to answer is left to it. */
function startKeeper(
  program: string,
  flags: readonly string[],
  { env }: Place,
): Promise<string | undefined> {
  const keeper = spawn(program, [...flags, ...UNTIL_WE_END], { cwd: '/', env });
  let printed = '';
  keeper.stderr.on('data', (chunk: Buffer) => (printed += chunk.toString()));
  return new Promise<string | undefined>((resolve) => {
    setTimeout(() => resolve(undefined), ANSWER_MS).unref();
    keeper.stdout.once('data', () => resolve(undefined));
    keeper.on('error', ({ message }) => resolve(message));
    keeper.on('close', (code) => resolve(printed || `exit code ${String(code)}`));
  }).finally(() => {
    keeper.stdout.destroy();
    keeper.stderr.destroy();
    keeper.unref();
  });
}
