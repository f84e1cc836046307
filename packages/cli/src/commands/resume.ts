import { resumeRun } from '@cli-router/workflow';
import type { Context, Outcome } from '../context.js';
import { attend, runSettings } from '../run/attend.js';

export async function resume(context: Context): Promise<Outcome> {
  const { options, operand: id } = context;
  const request = { ...runSettings(options), id, approve: options.approve };
  return attend(context, (host) => resumeRun({ ...host, ...request }));
}
