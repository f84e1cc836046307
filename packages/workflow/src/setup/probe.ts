import type { Place } from '@cli-router/core/internal';
import { createSupervisor } from '@cli-router/engine/internal';
import type { Probe } from '@cli-router/providers/internal';

export interface ProbeOptions extends Place {
  readonly signal?: AbortSignal | undefined;
}

/** Asks a CLI something that costs nothing. `undefined` if it cannot say in good time. */
export async function askProgram<Answer>(
  program: string | undefined,
  probe: Probe<Answer> | undefined,
  { cwd, env, signal }: ProbeOptions,
  timeoutSeconds = 30,
): Promise<Answer | undefined> {
  if (!probe || program === undefined) return undefined;
  const supervisor = createSupervisor();
  try {
    const command = [program, ...probe.args];
    const request = { command, cwd, env, signal, timeoutSeconds, stdin: 'closed' } as const;
    const { ending, exitCode, stdout, stderr } = await supervisor.capture(request);
    if (ending !== 'exited') return undefined;
    return probe.read({ exitCode, stdout: stdout.toString(), stderr: stderr.toString() });
  } finally {
    supervisor.close();
  }
}
