import path from 'node:path';
import { RouterError } from '@cli-router/core';
import { RememberedLimits, type AttemptRecord, type Limit, type LimitKey } from '@cli-router/store';
import type { Leg } from '../prepare/leg.js';
import type { Run } from '../run/run.js';

export function knownLimit(run: Run, leg: Leg): Limit | undefined {
  return remembers(run) ? new RememberedLimits(run.host).find(limitKey(run, leg)) : undefined;
}

/** Remembers a limit that states its end, and forgets one as soon as the tool works again. */
export function learnLimit(run: Run, leg: Leg, { failure_kind, resets_at }: AttemptRecord): void {
  if (!remembers(run)) return;
  const limits = new RememberedLimits(run.host);
  try {
    if (failure_kind === null) limits.forget(limitKey(run, leg));
    else if (resets_at !== null) limits.remember(limitKey(run, leg), leg.name, resets_at);
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    run.reporter.warn(`usage limits cannot be remembered. ${error.message}`);
  }
}

function remembers({ host }: Run): boolean {
  return host.config.defaults.rememberLimits;
}

function limitKey({ secrets }: Run, { command, labels, route }: Leg): LimitKey {
  const program = secrets.redact(path.normalize(command[0] ?? ''));
  return { program, model: labels.model, environment: route.tool.environment };
}
