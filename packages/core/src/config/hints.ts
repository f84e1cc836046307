import type { RawFallback, RawRoute } from '../schema/raw.js';
import { ALL_PROVIDER_NAMES, isProviderName, OPERATIONAL_KINDS } from '../vocabulary.js';
import type { Scope } from './scope.js';
import type { Fallback, RouteHints } from './types.js';

/** `auto` means unset, and the effort `normal` means `medium`. */
export function normaliseHints({ cli, model, effort }: RouteHints): RouteHints {
  const given = (hint?: string): string | undefined =>
    hint === 'auto' || hint === '' ? undefined : hint;
  return {
    cli: given(cli),
    model: given(model),
    effort: effort === 'normal' ? 'medium' : given(effort),
  };
}

export function readHints(raw: RawRoute, scope: Scope): RouteHints {
  if (raw.cli !== undefined && raw.tool !== undefined && raw.cli !== raw.tool) {
    scope.at('tool').error(`'cli' and 'tool' mean the same; keep one of them.`);
  }
  const key = raw.cli === undefined ? 'tool' : 'cli';
  const hints = normaliseHints({ ...raw, cli: raw[key] });
  // A tool that the user named `auto` is theirs, as it was before the word had a meaning.
  const cli = raw[key] === 'auto' && scope.document.tools.has('auto') ? 'auto' : hints.cli;
  if (cli !== undefined) requireTool(cli, scope.at(key));
  return { ...hints, cli };
}

function requireTool(name: string, scope: Scope): void {
  if (scope.document.tools.has(name) || isProviderName(name)) return;
  scope.unknown('tool', name, () => [...scope.document.tools, ...ALL_PROVIDER_NAMES]);
}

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
