import type { RawFallback, RawStage } from '../schema/raw.js';
import { didYouMean } from '../text/suggest.js';
import { OPERATIONAL_KINDS } from '../vocabulary.js';
import { readChecks } from './check.js';
import { readHints, requireTool } from './hints.js';
import type { Scope } from './scope.js';
import type { Fallback, Stage } from './types.js';

export function readStage(raw: RawStage, scope: Scope): Stage {
  const { id, on_reject: loop } = raw;
  if (raw.role !== undefined) checkRole(raw.role, scope.at('role'));
  const onlyReads = id === 'planner' || raw.role === 'reviewer' || raw.output_file !== undefined;
  return {
    id,
    group: undefined,
    title: undefined,
    enabled: raw.enabled ?? true,
    pin: readHints(raw, scope),
    role: raw.role,
    access: raw.access ?? (onlyReads ? 'read-only' : 'edit'),
    briefing: '',
    template: raw.input_template ?? '{user_prompt}',
    outputFile: raw.output_file,
    updatesPlan: raw.updates_plan ?? id === 'planner',
    fallbacks: (raw.fallback_tools ?? []).flatMap((fallback, index) =>
      readFallback(fallback, scope.at('fallback_tools', index)),
    ),
    maxFallbackAttempts: raw.max_fallback_attempts,
    onFallback: raw.on_fallback,
    after: raw.depends_on,
    needs: raw.depends_on ?? [],
    checks: readChecks(raw.checks, scope.at('checks')),
    protect: raw.protect,
    onReject: loop && {
      retryFrom: loop.retry_from ?? id,
      maxRounds: loop.max_rounds ?? 3,
      escalate: (loop.escalate ?? []).map((hints, index) =>
        readHints(hints, scope.at('on_reject', 'escalate', index)),
      ),
    },
    approve: raw.approve ?? false,
  };
}

/** A role is free text, so only one that is nearly a known one is suspect. */
function checkRole(role: string, scope: Scope): void {
  const known = ['reviewer', ...scope.names.roles];
  const suggestion = known.includes(role) ? '' : didYouMean(role, known);
  if (suggestion) scope.warn(`'${role}' sets no route or access.${suggestion}`);
}

function readFallback(raw: RawFallback, scope: Scope): Fallback[] {
  if (typeof raw === 'string') {
    requireTool(raw, scope);
    return [{ cli: raw, on: OPERATIONAL_KINDS }];
  }
  const { cli, model, effort } = readHints(raw, scope);
  const on = raw.on ?? raw.true ?? OPERATIONAL_KINDS;
  if (on.length === 0) scope.at('on').error('expected at least one kind of failure.');
  if (cli !== undefined) return [{ cli, model, effort, on }];
  scope.error("needs 'tool'.");
  return [];
}
