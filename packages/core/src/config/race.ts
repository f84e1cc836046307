import type { RawRoute, RawStage } from '../schema/raw.js';
import { readHints } from './hints.js';
import type { Scope } from './scope.js';
import type { Race, RouteHints } from './types.js';

export function readRace(raw: RawStage, scope: Scope): Race | undefined {
  const { race, pick = 'first' } = raw;
  if (race === undefined) {
    if (raw.pick !== undefined) scope.at('pick').warn("'pick' has no effect without 'race'.");
    return undefined;
  }
  for (const key of ['cli', 'tool', 'model', 'fallback_tools'] as const) {
    if (raw[key] !== undefined)
      scope.at(key).error(`a stage with 'race' takes its routes from there, and has no '${key}'.`);
  }
  const entries = race.map((entry, index) => readRoute(entry, scope.at('race', index)));
  return {
    entries: entries.map((entry) => ({
      ...entry,
      effort: entry.effort ?? readHints(raw, scope).effort,
    })),
    pick:
      typeof pick === 'string' ? pick : { judge: readRoute(pick.judge, scope.at('pick', 'judge')) },
  };
}

function readRoute(raw: string | RawRoute, scope: Scope): RouteHints {
  return readHints(typeof raw === 'string' ? { cli: raw } : raw, scope);
}
