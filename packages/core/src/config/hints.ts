import type { RawRoute } from '../schema/raw.js';
import { ALL_PROVIDER_NAMES, isProviderName } from '../vocabulary.js';
import type { Scope } from './scope.js';
import type { RouteHints } from './types.js';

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

export function requireTool(name: string, scope: Scope): void {
  if (scope.document.tools.has(name) || isProviderName(name)) return;
  scope.unknown('tool', name, () => [...scope.document.tools, ...ALL_PROVIDER_NAMES]);
}
