import type { RawFallback } from '../schema/raw.js';
import { OPERATIONAL_KINDS } from '../vocabulary.js';
import { readHints, requireTool } from './hints.js';
import type { Scope } from './scope.js';
import type { Fallback } from './types.js';

/** A level's `fallback_tools`; `undefined` if it leaves them to the next level. */
export function readFallbacks(
  level: { readonly fallback_tools?: readonly RawFallback[] },
  scope: Scope,
): Fallback[] | undefined {
  return level.fallback_tools?.flatMap((raw, index) =>
    readFallback(raw, scope.at('fallback_tools', index)),
  );
}

function readFallback(raw: RawFallback, scope: Scope): Fallback[] {
  if (typeof raw === 'string') {
    if (raw !== 'auto') requireTool(raw, scope);
    return [{ cli: raw, on: OPERATIONAL_KINDS }];
  }
  const { cli, model, effort } = readHints(raw, scope);
  const on = raw.on ?? raw.true ?? OPERATIONAL_KINDS;
  if (on.length === 0) scope.at('on').error('expected at least one kind of failure.');
  if (cli !== undefined) return [{ cli, model, effort, on }];
  if ((raw.cli ?? raw.tool) !== 'auto') scope.error("needs 'tool'.");
  else if (model === undefined) return [{ cli: 'auto', effort, on }];
  else scope.at('model').error("a model belongs to one tool; name it in place of 'auto'.");
  return [];
}
