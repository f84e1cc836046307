import path from 'node:path';
import { RouterError } from '@cli-router/core';
import { RememberedLimits, type AttemptRecord, type Limit, type LimitKey } from '@cli-router/store';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Uses } from '../context/context.js';

export function knownLimit(
  context: Uses<'host' | 'secrets'>,
  prepared: PreparedRoute,
): Limit | undefined {
  return remembers(context)
    ? new RememberedLimits(context.host).find(limitKey(context, prepared))
    : undefined;
}

/** Remembers a limit that states its end, and forgets one as soon as the tool works again. */
export function learnLimit(
  context: Uses<'host' | 'secrets' | 'journal'>,
  prepared: PreparedRoute,
  { failure_kind, resets_at }: AttemptRecord,
): void {
  if (!remembers(context)) return;
  const limits = new RememberedLimits(context.host);
  try {
    if (failure_kind === null) limits.forget(limitKey(context, prepared));
    else if (resets_at !== null)
      limits.remember(limitKey(context, prepared), prepared.name, resets_at);
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    context.journal.warn(`usage limits cannot be remembered. ${error.message}`);
  }
}

function remembers({ host }: Uses<'host'>): boolean {
  return host.config.defaults.rememberLimits;
}

function limitKey(
  { secrets }: Uses<'secrets'>,
  { command, labels, route }: PreparedRoute,
): LimitKey {
  const program = secrets.redact(path.normalize(command[0] ?? ''));
  return { program, model: labels.model, environment: route.tool.environment };
}
