import { isVarName, VAR_NAME_RULE } from '../text/placeholders.js';
import type { Scope } from './scope.js';

/** One with no value is unset, so that a config can leave it to `--var`. */
export function readVars(raw: Record<string, string | null>, scope: Scope): Map<string, string> {
  return new Map(
    Object.entries(raw).flatMap(([name, value]) => {
      if (!isVarName(name)) scope.at(name).error(VAR_NAME_RULE);
      return value === null ? [] : [[name, value]];
    }),
  );
}
