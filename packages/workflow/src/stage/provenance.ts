import type { Turn } from '@cli-router/policy/internal';
import type { AttemptRecord, Provenance } from '@cli-router/store/internal';
import type { PreparedRoute } from '../prepare/prepared-route.js';

/** How a stage came to a fallback, from the attempts `before` it on the same way down its routes. */
export function provenanceOf(
  { route, isFallback, started }: Turn<PreparedRoute>,
  before: readonly AttemptRecord[],
): Provenance | undefined {
  const [primary, trigger] = [before[0], before.at(-1)];
  if (!isFallback || !primary?.failure_kind || !trigger?.failure_kind) return undefined;
  return {
    primary_tool: primary.tool,
    primary_failure_kind: primary.failure_kind,
    trigger_tool: trigger.tool,
    trigger_failure_kind: trigger.failure_kind,
    fallback_tool: route.name,
    fallback_reason: 'allowed_failure_kind',
    fallback_attempt: started + 1,
  };
}
