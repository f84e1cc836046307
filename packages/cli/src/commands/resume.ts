import { resumeRun } from '@cli-router/workflow';
import type { Context, Outcome } from '../context.js';
import type { RESUME_OPTIONS } from '../declarations/run-options.js';
import { runInTerminal, runSettings } from '../run/run-in-terminal.js';

export async function resume(context: Context<typeof RESUME_OPTIONS>): Promise<Outcome> {
  const {
    options,
    operands: [id],
  } = context;
  const request = { ...runSettings(options), id, approve: options.approve };
  return runInTerminal(context, (host) => resumeRun({ ...host, ...request }));
}
