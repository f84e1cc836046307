import type { Place, ProviderName } from '@cli-router/core';
import { createSupervisor } from '@cli-router/engine';
import type { Probe } from '@cli-router/providers';
import { findInstalled } from './installed.js';

const TIMEOUT_SECONDS = 8;

export interface ProbeOptions extends Place {
  readonly signal?: AbortSignal | undefined;
}

/** Asks an installed CLI something that costs nothing. `undefined` if it cannot say in good time. */
export async function ask<Answer>(
  name: ProviderName,
  probe: Probe<Answer> | undefined,
  { cwd, env, signal }: ProbeOptions,
): Promise<Answer | undefined> {
  const program = findInstalled(name, { cwd, env });
  if (!probe || program === undefined) return undefined;
  const supervisor = createSupervisor();
  try {
    const command = [program, ...probe.args];
    const request = { command, cwd, env, signal, timeoutSeconds: TIMEOUT_SECONDS };
    const { ending, exitCode, stdout, stderr } = await supervisor.capture({
      ...request,
      stdin: 'closed',
    });
    if (ending !== 'exited') return undefined;
    return probe.read({ exitCode, stdout: stdout.toString(), stderr: stderr.toString() });
  } finally {
    supervisor.close();
  }
}
